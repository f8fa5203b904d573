-- mw.ustring: the string library, counted in code points.
local core = ...
local ask, as_string, count, offset, codepoint_at = core.ask, core.as_string, core.count_characters, core.offset, core.codepoint_at
local strings, find, sub, floor = core.standard.string, string.find, string.sub, math.floor

local ustring = core.copy(core.wide_patterns)
ustring.byte, ustring.format, ustring.rep = strings.byte, strings.format, strings.rep
ustring.maxPatternLength, ustring.maxStringLength = 10000, 2 * 1024 * 1024

local function is_ascii(text)
	core.charge(#text / 8)
	return not find(text, '[\128-\255]')
end

function ustring.isutf8(text)
	text = as_string(text, 1, 'isutf8')
	if is_ascii(text) then return true end
	text = string.gsub(text, '[\194-\223][\128-\191]', ' ')
	text = string.gsub(text, '[\224-\239][\128-\191][\128-\191]', ' ')
	return is_ascii(string.gsub(text, '[\240-\244][\128-\191][\128-\191][\128-\191]', ' '))
end

function ustring.len(text)
	text = as_string(text, 1, 'len')
	if is_ascii(text) then return #text end
	return ustring.isutf8(text) and count(text) or nil
end

function ustring.sub(text, first, last)
	text, first, last = as_string(text, 1, 'sub'), first or 1, last or -1
	if is_ascii(text) then return sub(text, first, last) end
	local length = count(text)
	first, last = first < 0 and length + first + 1 or first, last < 0 and length + last + 1 or last
	if last < first or last < 1 then return '' end
	return sub(text, offset(text, first), offset(text, last + 1) - 1)
end

function ustring.gcodepoint(text, first, last)
	local part, i, point = ustring.sub(text, first, last), 1, nil
	return function()
		point, i = codepoint_at(part, i)
		return point
	end
end

function ustring.codepoint(text, first, last)
	local points = {}
	for point in ustring.gcodepoint(text, first or 1, last or first or 1) do points[#points + 1] = point end
	return unpack(points)
end

function ustring.byteoffset(text, number, from)
	number, from = number or 1, from or 1
	from = from < 0 and #text + from + 1 or from
	if from < 1 or from > #text then return nil end
	local current = count(sub(text, 1, from))
	local wanted = current + number - ((number > 0 and offset(text, current) == from) and 1 or 0)
	return wanted >= 1 and wanted <= count(text) and offset(text, wanted) or nil
end

function ustring.char(...)
	local pieces = {}
	for index, point in ipairs { ... } do
		point = floor(point)
		if point < 0 or point > 0x10FFFF then error(("bad argument #%d to 'char' (value out of range)"):format(index), 2) end
		local tail, lead, room = '', 0, 0x80
		while point >= room do
			tail, point = string.char(0x80 + point % 64) .. tail, floor(point / 64)
			room = lead == 0 and 0x20 or room / 2
			lead = 0x100 - 2 * room
		end
		pieces[index] = string.char(lead + point) .. tail
	end
	return table.concat(pieces)
end

for _, name in ipairs { 'upper', 'lower' } do
	ustring[name] = function(text)
		text = as_string(text, 1, name)
		return is_ascii(text) and string[name](text) or ask(name, text)
	end
end

for _, form in ipairs { 'NFC', 'NFD', 'NFKC', 'NFKD' } do
	ustring['to' .. form] = function(text)
		text = as_string(text, 1, 'to' .. form)
		return is_ascii(text) and text or ask('normalize', form, text)
	end
end

core.ustring = ustring
function core.libraries.ustring() return core.copy(ustring) end
core.built_in_modules.ustring = core.libraries.ustring
