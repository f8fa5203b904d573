-- Lua patterns, matched in Lua: on code points for mw.ustring, and on bytes where the built-in matcher,
-- whose work no limit can interrupt, might backtrack for too long.
local core = ...
local byte, sub, find, gsub, char = string.byte, string.sub, string.find, string.gsub, string.char
local native = { find = find, match = string.match, gmatch = string.gmatch, gsub = gsub }
local concat, unpack, type, tostring = table.concat, unpack, type, tostring
local charge = core.charge

local function byte_at(text, i)
	return byte(text, i), i + 1
end

local function codepoint_at(text, i)
	local a, b, c, d = byte(text, i, i + 3)
	if not a or a < 0xC0 or not b then return a, i + 1 end
	if a < 0xE0 or not c then return a % 32 * 64 + b % 64, i + 2 end
	if a < 0xF0 or not d then return (a % 16 * 64 + b % 64) * 64 + c % 64, i + 3 end
	return ((a % 8 * 64 + b % 64) * 64 + c % 64) * 64 + d % 64, i + 4
end
core.codepoint_at = codepoint_at

local function previous(text, i, wide)
	repeat
		i = i - 1
		local b = byte(text, i)
	until not wide or i <= 1 or b < 0x80 or b >= 0xC0
	return i
end

local function count_characters(text)
	local _, count = gsub(text, '[^\128-\191]', '')
	return count
end
core.count_characters = count_characters

-- Where the character with this number starts; past the end if there are fewer.
function core.offset(text, number)
	local i = 1
	for _ = 2, number do
		i = find(text, '[^\128-\191]', i + 1)
		if not i then return #text + 1 end
	end
	return i
end

local categories = setmetatable({}, { __index = function(known, point)
	known[point] = point <= 0x10FFFF and core.ask('category', point) or 'Cn'
	return known[point]
end })
local UNICODE_CLASSES = {
	a = '^L', c = '^Cc', d = '^Nd', l = '^Ll', p = '^P', s = '^Z', u = '^Lu', w = '^L', x = '^$', z = '^$',
}

local function in_class(letter, point, wide)
	if point < 128 and not (wide and letter == 'p') then return find(char(point), '%' .. letter) ~= nil end
	if not wide then return false end
	if letter == 'x' then
		return point >= 0xFF10 and point <= 0xFF19 or point >= 0xFF21 and point <= 0xFF26 or point >= 0xFF41 and point <= 0xFF46
	end
	local category = categories[point]
	if letter == 'w' and category == 'Nd' then return true end
	return find(category, UNICODE_CLASSES[letter]) ~= nil
end

-- A set is a table that tells of any character whether it belongs, and remembers the answer.
local function new_set(test)
	return setmetatable({}, { __index = function(set, point)
		if not point then return false end
		set[point] = test(point)
		return set[point]
	end })
end

local function escape_test(point, wide)
	local letter = point < 128 and string.lower(char(point))
	if not UNICODE_CLASSES[letter] then return function(other) return other == point end end
	local wanted = point >= 97
	return function(other) return in_class(letter, other, wide) == wanted end
end

local function read_set(pattern, i, read, wide)
	local negated = byte(pattern, i) == 94
	local tests = {}
	i = negated and i + 1 or i
	repeat
		local low
		low, i = read(pattern, i)
		if low == 37 then
			low, i = read(pattern, i)
			tests[#tests + 1] = low and escape_test(low, wide)
		else
			local high = low
			if byte(pattern, i) == 45 and (byte(pattern, i + 1) or 93) ~= 93 then high, i = read(pattern, i + 1) end
			tests[#tests + 1] = function(point) return point >= low and point <= high end
		end
		if i > #pattern then error("malformed pattern (missing ']')", 0) end
	until byte(pattern, i) == 93
	return new_set(function(point)
		for _, test in ipairs(tests) do
			if test(point) then return not negated end
		end
		return negated
	end), i + 1
end

local ANY = new_set(function() return true end)
local QUANTIFIERS = { [42] = '*', [43] = '+', [45] = '-', [63] = '?' }

local function compile(pattern, wide)
	local read = wide and codepoint_at or byte_at
	local items, open, i = { captures = 0, anchored = byte(pattern) == 94 }, {}, 1
	i = items.anchored and 2 or 1
	while i <= #pattern do
		local point, item
		point, i = read(pattern, i)
		local following = byte(pattern, i)
		if point == 40 then
			items.captures = items.captures + 1
			item = { kind = following == 41 and 'position' or 'open', number = items.captures }
			if following == 41 then i = i + 1 else open[#open + 1] = items.captures end
		elseif point == 41 then
			item = { kind = 'close', number = table.remove(open) or error('invalid pattern capture', 0) }
		elseif point == 36 and not following then
			item = { kind = 'end' }
		elseif point == 37 and following == 98 then
			item = { kind = 'balance' }
			item.left, i = read(pattern, i + 1)
			item.right, i = read(pattern, i)
			if not item.right then error('unbalanced pattern', 0) end
		elseif point == 37 and following == 102 then
			if byte(pattern, i + 1) ~= 91 then error("missing '[' after '%f' in pattern", 0) end
			item = { kind = 'frontier' }
			item.set, i = read_set(pattern, i + 2, read, wide)
		elseif point == 37 and following and following >= 48 and following <= 57 then
			item, i = { kind = 'again', number = following - 48 }, i + 1
		else
			item = { kind = 'one' }
			if point == 37 then
				point, i = read(pattern, i)
				item.set = new_set(escape_test(point or error("malformed pattern (ends with '%')", 0), wide))
			elseif point == 91 then
				item.set, i = read_set(pattern, i, read, wide)
			else
				item.set = point == 46 and ANY or { [point] = true }
			end
			if QUANTIFIERS[byte(pattern, i) or 0] then item.kind, i = QUANTIFIERS[byte(pattern, i)], i + 1 end
		end
		items[#items + 1] = item
	end
	if #open > 0 then error('unfinished capture', 0) end
	return items
end

-- Compiled patterns last for one page's call, so that what a call costs does not depend on earlier ones.
local compiled
function core.forget_patterns()
	compiled = { [true] = {}, [false] = {} }
end
core.forget_patterns()

-- Returns a function that finds the first match at or after a byte, and one that gives that match's captures.
local function searcher(text, pattern, wide)
	local items = compiled[wide][pattern] or compile(pattern, wide)
	compiled[wide][pattern] = items
	local read = wide and codepoint_at or byte_at
	local starts, ends = {}, {}

	local function match(n, i)
		while true do
			local item = items[n]
			if not item then return i end
			local kind, set = item.kind, item.set
			if kind == 'one' then
				local point, after = read(text, i)
				if not set[point] then return nil end
				i = after
			elseif kind == '*' or kind == '+' then
				local j = i
				local point, after = read(text, j)
				while set[point] do
					j = after
					point, after = read(text, j)
				end
				while j > i do
					local found = match(n + 1, j)
					if found then return found end
					j = previous(text, j, wide)
				end
				if kind == '+' then return nil end
			elseif kind == '-' then
				while true do
					local found = match(n + 1, i)
					if found then return found end
					local point, after = read(text, i)
					if not set[point] then return nil end
					i = after
				end
			elseif kind == '?' then
				local point, after = read(text, i)
				local found = set[point] and match(n + 1, after)
				if found then return found end
			elseif kind == 'open' or kind == 'position' then
				starts[item.number], ends[item.number] = i, nil
			elseif kind == 'close' then
				ends[item.number] = i - 1
			elseif kind == 'end' then
				if i <= #text then return nil end
			elseif kind == 'frontier' then
				local before = i > 1 and read(text, previous(text, i, wide)) or 0
				if set[before] or not set[read(text, i) or 0] then return nil end
			elseif kind == 'balance' then
				local depth, point = 1
				point, i = read(text, i)
				if point ~= item.left then return nil end
				while depth > 0 do
					point, i = read(text, i)
					if not point then return nil end
					depth = depth + (point == item.right and -1 or point == item.left and 1 or 0)
				end
			else
				local earlier = sub(text, starts[item.number] or 1, ends[item.number] or error('invalid capture index', 0))
				if sub(text, i, i + #earlier - 1) ~= earlier then return nil end
				i = i + #earlier
			end
			n = n + 1
		end
	end

	local function search(i)
		while i <= #text + 1 do
			local after = match(1, i)
			if after then return i, after - 1 end
			if items.anchored then return nil end
			i = select(2, read(text, i))
		end
	end

	local function captures(whole)
		local values = { whole }
		for number = 1, items.captures do
			local start = starts[number]
			values[number] = ends[number] and sub(text, start, ends[number])
				or wide and count_characters(sub(text, 1, start - 1)) + 1 or start
		end
		return unpack(values)
	end

	return search, captures, read, items.anchored
end

local function in_lua(wide)
	local library = {}

	local function first_byte(text, init)
		local length = wide and count_characters(text) or #text
		init = init or 1
		init = math.min(init < 0 and math.max(length + init + 1, 1) or math.max(init, 1), length + 1)
		return wide and core.offset(text, init) or init
	end

	function library.find(text, pattern, init, plain)
		local first, last, captures
		if plain then
			first, last = find(text, pattern, first_byte(text, init), true)
		else
			local search
			search, captures = searcher(text, pattern, wide)
			first, last = search(first_byte(text, init))
		end
		if not first then return nil end
		if wide then first, last = count_characters(sub(text, 1, first - 1)) + 1, count_characters(sub(text, 1, last)) end
		if plain then return first, last end
		return first, last, captures()
	end

	function library.match(text, pattern, init)
		local search, captures = searcher(text, pattern, wide)
		local first, last = search(init and first_byte(text, init) or 1)
		if not first then return nil end
		return captures(sub(text, first, last))
	end

	function library.gmatch(text, pattern)
		local search, captures, read = searcher(text, (gsub(pattern, '^%^', '%%^')), wide)
		local i = 1
		return function()
			local first, last = search(i)
			if not first then return nil end
			i = last >= first and last + 1 or select(2, read(text, first))
			return captures(sub(text, first, last))
		end
	end

	function library.gsub(text, pattern, replacement, most)
		local search, captures, read, anchored = searcher(text, pattern, wide)
		local kind, pieces, count, i, done = type(replacement), {}, 0, 1, 1
		while count < (most or math.huge) do
			local first, last = search(i)
			if not first then break end
			local whole, value = sub(text, first, last)
			if kind == 'function' then
				value = replacement(captures(whole))
			elseif kind == 'table' then
				value = replacement[captures(whole)]
			else
				value = gsub(replacement, '%%(.)', function(name)
					if not find(name, '%d') then return name end
					return name == '0' and whole or select(tonumber(name), captures(whole)) or error('invalid capture index', 0)
				end)
			end
			pieces[#pieces + 1] = sub(text, done, first - 1) .. (value or whole)
			count, done = count + 1, last + 1
			i = last >= first and done or select(2, read(text, first))
			if anchored then break end
		end
		return concat(pieces) .. sub(text, done), count
	end

	return library
end

-- The built-in matcher takes at most about length ^ repeats * 2 ^ options steps.
local MOST_NATIVE_STEPS = 3e7
local function native_steps(text, pattern)
	local _, repeats = gsub(gsub(pattern, '%%[^b1-9]', ''), '[*+%-%%]', '')
	local _, options = gsub(pattern, '%?', '')
	return (#text + 2) ^ (repeats + (byte(pattern) == 94 and 0 or 1)) * 2 ^ options * (#pattern + 1) / 8
end

local function as_string(value, position, name)
	if type(value) == 'string' then return value end
	if type(value) == 'number' then return tostring(value) end
	error(("bad argument #%d to '%s' (string expected, got %s)"):format(position, name, type(value)), 3)
end
core.as_string = as_string

core.byte_patterns, core.wide_patterns = {}, {}
local on_bytes, on_codepoints = in_lua(false), in_lua(true)
for name, built_in in pairs(native) do
	local function guarded(text, pattern, third, fourth)
		if type(text) ~= 'string' or type(pattern) ~= 'string' then
			text, pattern = as_string(text, 1, name), as_string(pattern, 2, name)
		end
		local plain = name == 'find' and fourth
		local steps = plain and #text * #pattern / 64 or native_steps(text, pattern)
		if steps > MOST_NATIVE_STEPS and not plain then return on_bytes[name](text, pattern, third, fourth) end
		charge(math.min(#text, 2000) / 4 + steps / (plain and 8 or 4000))
		return built_in(text, pattern, third, fourth)
	end
	core.byte_patterns[name] = guarded

	core.wide_patterns[name] = function(text, pattern, third, fourth)
		text, pattern = as_string(text, 1, name), as_string(pattern, 2, name)
		charge(#text / 8)
		-- On ASCII the two agree, but for %p: in Unicode, signs such as + and $ are no punctuation.
		if find(text, '[\128-\255]') or find(pattern, '[\128-\255]') or find(pattern, '%%[pP]') then
			return on_codepoints[name](text, pattern, third, fourth)
		end
		return guarded(text, pattern, third, fourth)
	end
end
