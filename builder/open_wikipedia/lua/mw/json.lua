-- mw.text.jsonEncode and mw.text.jsonDecode
local core = ...
local shared, globals = core.shared, core.globals
local charge_for, format, gsub = shared.charge_for, string.format, string.gsub

local JSON = { PRESERVE_KEYS = 1, TRY_FIXING = 2, PRETTY = 4 }
shared.JSON = JSON
local LARGEST_INTEGER = 2 ^ 53
local ESCAPES =
	{ ['"'] = '\\"', ['\\'] = '\\\\', ['\b'] = '\\b', ['\f'] = '\\f', ['\n'] = '\\n', ['\r'] = '\\r', ['\t'] = '\\t' }
for byte = 0, 31 do
	ESCAPES[string.char(byte)] = ESCAPES[string.char(byte)] or format('\\u%04x', byte)
end
local LINE_SEPARATORS = { ['\226\128\168'] = '\\u2028', ['\226\128\169'] = '\\u2029' }

local function has_flag(flags, flag) return (flags or 0) % (2 * flag) >= flag end
local function refuse(problem) error('mw.text.jsonEncode: ' .. problem, 0) end

local function quote(text)
	if not core.ustring.isutf8(text) then refuse('Unable to encode value') end
	return '"' .. gsub(gsub(charge_for(text), '[%c"\\]', ESCAPES), '\226\128[\168\169]', LINE_SEPARATORS) .. '"'
end

-- As PHP writes it: with the fewest digits that give the same number back.
local function write_number(number)
	if number - number ~= 0 then refuse('Cannot encode non-finite numbers') end
	if number % 1 == 0 and math.abs(number) <= LARGEST_INTEGER then return format('%.0f', number + 0) end
	local text
	for digits = 15, 17 do
		text = format('%.' .. digits .. 'g', number)
		if tonumber(text) == number then break end
	end
	return (gsub(gsub(text, '^(-?%d)e', '%1.0e'), '(e[-+])0', '%1'))
end

-- A table's members in its own order. `place` is what PHP sorts a key by: the number that it starts with, or 0.
local function members_of(value)
	local members = {}
	for key, item in globals.pairs(value) do
		local kind = type(key)
		if kind ~= 'number' and kind ~= 'string' then refuse(format("Cannot use type '%s' as a table key", kind)) end
		if kind == 'number' and key - key ~= 0 then refuse("Cannot use 'inf' as a table key") end
		local name = charge_for(key .. '')
		local place = kind == 'number' and key or tonumber(string.match(name, '^-?%d*%.?%d*')) or 0
		members[#members + 1] = { name = name, item = item, place = place, index = #members }
	end
	return members
end

local function by_place(left, right)
	return left.place < right.place or left.place == right.place and left.index < right.index
end

local function counts_from(first, members)
	for index, member in ipairs(members) do
		if member.place ~= first + index - 1 or not string.find(member.name, '^%d+$') then return false end
	end
	return true
end

-- `newline` holds the indentation too, and is empty unless the result is to be pretty.
local function write(value, keeps_keys, newline, open)
	local kind = type(value)
	if kind == 'string' then return quote(value) end
	if kind == 'number' then return write_number(value) end
	if kind == 'boolean' or kind == 'nil' then return value == nil and 'null' or tostring(value) end
	if kind ~= 'table' then refuse(format("Cannot encode type '%s'", kind)) end
	if open[value] then refuse('Cannot use recursive tables') end
	local members = members_of(value)
	if #members == 0 then return '[]' end
	if not keeps_keys then core.standard.table.sort(members, by_place) end
	local is_list = counts_from(0, members) or not keeps_keys and counts_from(1, members)
	local inner, colon, lines = newline == '' and '' or newline .. '    ', newline == '' and ':' or ': ', {}
	open[value] = true
	for index, member in ipairs(members) do
		lines[index] = inner
			.. (is_list and '' or quote(member.name) .. colon)
			.. write(member.item, keeps_keys, inner, open)
	end
	open[value] = nil
	return charge_for((is_list and '[' or '{') .. table.concat(lines, ',') .. newline .. (is_list and ']' or '}'))
end

function shared.to_json(value, flags)
	shared.check_type('mw.text.jsonEncode', 2, flags, 'number', true)
	return write(value, has_flag(flags, JSON.PRESERVE_KEYS), has_flag(flags, JSON.PRETTY) and '\n' or '', {})
end

function shared.from_json(text, flags)
	shared.check_text('mw.text.jsonDecode', 1, text)
	shared.check_type('mw.text.jsonDecode', 2, flags, 'number', true)
	local ok, value =
		globals.pcall(core.ask, 'json', text, has_flag(flags, JSON.PRESERVE_KEYS), has_flag(flags, JSON.TRY_FIXING))
	if not ok then error('mw.text.jsonDecode: Syntax error', 2) end
	return value
end
