-- Lua's own matcher cannot be interrupted and knows only bytes. It gets the texts on which it is sure to be quick and
-- right, and patterns.py gets the others.
local core = ...
local ask, charge, as_string, as_integer = core.ask, core.charge, core.as_string, core.as_integer
local type, unpack, concat, find = type, unpack, table.concat, string.find
local native = { find = find, match = string.match, gmatch = string.gmatch, gsub = string.gsub }

local function is_ascii(text)
	local _, last = find(text, '^[^\128-\255]*')
	return last == #text
end
core.is_ascii = is_ascii

-- The longest texts: `free` of charge, `safe` at a charge, and `wide`, free for mw.ustring if they are ASCII.
local NEVER = { free = -1, safe = -1, wide = -1 }
local limits = core.cache(20000, function(pattern)
	if type(pattern) ~= 'string' then return NEVER end
	local free, safe, agrees = ask('pattern_limits', pattern)
	return { free = free, safe = safe, wide = agrees and free or -1, agrees = agrees }
end)

local in_python = {}

function in_python.find(wide, text, pattern, init, plain)
	return ask('pattern_find', wide, text, pattern, as_integer(init, 3, 'find', 1), plain and true or false)
end

function in_python.match(wide, text, pattern, init)
	return ask('pattern_match', wide, text, pattern, as_integer(init, 3, 'match', 1))
end

function in_python.gmatch(wide, text, pattern)
	local captures, width = ask('pattern_gmatch', wide, text, pattern)
	local last = 0
	return function()
		if captures[last + 1] == nil then return nil end
		last = last + width
		return unpack(captures, last - width + 1, last)
	end
end

function in_python.gsub(wide, text, pattern, replacement, most)
	local kind = type(replacement)
	most = as_integer(most, 4, 'gsub', #text + 1)
	if kind ~= 'function' and kind ~= 'table' then
		return ask('pattern_gsub', wide, text, pattern, as_string(replacement, 3, 'gsub'), most)
	end
	local pieces, captures, width = ask('pattern_split', wide, text, pattern, most) -- text, match, text, ...
	local count = (#pieces - 1) / 2
	for number = 1, count do
		local first, value = (number - 1) * width + 1
		if kind == 'table' then
			value = replacement[captures[first]]
		else
			value = replacement(unpack(captures, first, number * width))
		end
		if value and type(value) ~= 'string' and type(value) ~= 'number' then
			error('invalid replacement value (a ' .. type(value) .. ')', 0)
		end
		pieces[2 * number] = value or pieces[2 * number]
	end
	return concat(pieces), count
end

core.byte_patterns, core.wide_patterns = {}, {}
for name, built_in in pairs(native) do
	local is_find = name == 'find'

	local function carefully(wide, text, pattern, third, fourth)
		text, pattern = as_string(text, 1, name), as_string(pattern, 2, name)
		local limit = is_find and fourth and { safe = 1e9 / (#pattern + 1), agrees = true } or limits[pattern]
		if #text > limit.safe or (wide and not (limit.agrees and is_ascii(text))) then
			return in_python[name](wide, text, pattern, third, fourth)
		end
		charge(is_find and fourth and #text / 16 or 1000 + #text)
		return built_in(text, pattern, third, fourth)
	end

	core.byte_patterns[name] = function(text, pattern, third, fourth)
		if type(text) == 'string' and #text <= (is_find and fourth and 2000 or limits[pattern].free) then
			return built_in(text, pattern, third, fourth)
		end
		return carefully(false, text, pattern, third, fourth)
	end

	core.wide_patterns[name] = function(text, pattern, third, fourth)
		if type(text) == 'string' and #text <= (is_find and fourth and 2000 or limits[pattern].wide) and is_ascii(text) then
			return built_in(text, pattern, third, fourth)
		end
		return carefully(true, text, pattern, third, fourth)
	end
end
