-- mw.ustring: the string library, counted in code points.
local core = ...
local ask, charge, as_string, as_integer = core.ask, core.charge, core.as_string, core.as_integer
local strings, sub, is_ascii = core.standard.string, string.sub, core.is_ascii

local ustring = core.copy(core.wide_patterns)
ustring.byte, ustring.format, ustring.rep = strings.byte, strings.format, strings.rep
ustring.maxPatternLength, ustring.maxStringLength = 10000, 2 * 1024 * 1024

local function subject(text, name)
	text = as_string(text, 1, name)
	if #text > 100 then charge(#text / 2) end
	return text, is_ascii(text)
end

function ustring.len(value)
	local text, ascii = subject(value, 'len')
	return ascii and #text or ask('length', text)
end

function ustring.isutf8(text)
	return ustring.len(as_string(text, 1, 'isutf8')) ~= nil
end

function ustring.sub(value, first, last)
	local text, ascii = subject(value, 'sub')
	first, last = as_integer(first, 2, 'sub', 1), as_integer(last, 3, 'sub', -1)
	local part = ascii and sub(text, first, last) or ask('slice', text, first, last)
	if part ~= '' or first > 0 or last > 0 or text == '' then return part end
	-- Unlike string.sub, MediaWiki gives the first character for a range that lies wholly before it.
	local after = ustring.len(text) + 1
	local is_range = (first < 0 and after + first or 0) <= (last < 0 and after + last or 0)
	return is_range and ustring.sub(text, 1, 1) or ''
end

function ustring.codepoint(value, first, last)
	local text, ascii = subject(value, 'codepoint')
	first = as_integer(first, 2, 'codepoint', 1)
	last = as_integer(last, 3, 'codepoint', first)
	if ascii then return string.byte(text, first, last) end
	return unpack(ask('codepoints', text, first, last))
end

function ustring.gcodepoint(text, first, last)
	first, last = as_integer(first, 2, 'gcodepoint', 1), as_integer(last, 3, 'gcodepoint', -1)
	local points, index = ask('codepoints', as_string(text, 1, 'gcodepoint'), first, last), 0
	return function()
		index = index + 1
		return points[index]
	end
end

function ustring.byteoffset(text, number, start)
	number, start = as_integer(number, 2, 'byteoffset', 1), as_integer(start, 3, 'byteoffset', 1)
	return ask('byte_offset', as_string(text, 1, 'byteoffset'), number, start)
end

function ustring.char(...)
	local points = { ... }
	for index = 1, select('#', ...) do
		local point = as_integer(points[index], index, 'char')
		if point < 0 or point > 0x10FFFF then error(("bad argument #%d to 'char' (value out of range)"):format(index), 2) end
		points[index] = point
	end
	return ask('characters', unpack(points))
end

for _, name in ipairs { 'upper', 'lower' } do
	local on_bytes, question = string[name], name .. '_case'
	ustring[name] = function(value)
		local text, ascii = subject(value, name)
		return ascii and on_bytes(text) or ask(question, text)
	end
	strings['u' .. name] = ustring[name]
end

for _, form in ipairs { 'C', 'D', 'KC', 'KD' } do
	ustring['toNF' .. form] = function(value)
		local text, ascii = subject(value, 'toNF' .. form)
		return ascii and text or ask('normalize', text, form)
	end
end

core.ustring = ustring
core.libraries.ustring = core.copier(ustring)
core.built_in_modules.ustring = core.libraries.ustring
