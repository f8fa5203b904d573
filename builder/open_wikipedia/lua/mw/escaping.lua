-- The functions of mw.text that write and read character references.
local core = ...
local shared, ustring, as_string = core.shared, core.ustring, core.as_string
local charge_for = shared.charge_for
local find, gsub, sub, lower, match = string.find, string.gsub, string.sub, string.lower, string.match

local NO_BREAK_SPACE, LAST_CODEPOINT = '\194\160', 0x10FFFF
local NAMED = {
	['<'] = '&lt;',
	['>'] = '&gt;',
	['&'] = '&amp;',
	['"'] = '&quot;',
	["'"] = '&#039;',
	[NO_BREAK_SPACE] = '&nbsp;',
}
local NUMBERED, CHARACTERS = {}, {}
for byte = 0, 127 do
	NUMBERED[string.char(byte)] = '&#' .. byte .. ';'
end
for character, reference in pairs(NAMED) do
	CHARACTERS[reference] = character
end

local function reference_to(character) return NAMED[character] or '&#' .. ustring.codepoint(character) .. ';' end

function shared.encode_entities(text, characters)
	if characters then return (ustring.gsub(text, '[' .. characters .. ']', reference_to)) end
	text = gsub(charge_for(as_string(text, 1, 'encode')), '[<>&"\']', NAMED)
	return (gsub(text, NO_BREAK_SPACE, NAMED))
end

local function basic_character(reference)
	local decimal, hexadecimal = match(reference, '^&#0*(%d%d?%d?%d?%d?%d?%d?);'), match(reference, '^&#x(%x+);')
	local point = decimal and tonumber(decimal) or hexadecimal and tonumber(hexadecimal, 16)
	return CHARACTERS[reference] or point and point <= LAST_CODEPOINT and ustring.char(point)
end

local any_character = shared.cache(
	function(reference)
		return basic_character(reference) or not find(reference, '#', 1, true) and core.ask('entity', reference)
	end
)

function shared.decode_entities(text, all_names)
	text = charge_for(as_string(text, 1, 'decode'))
	return (gsub(text, '&#?%w+;', all_names and any_character or basic_character))
end

-- The protocols that make a link without `//`.
local PROTOCOLS = shared.set_of 'bitcoin geo magnet mailto matrix news sip sips sms tel urn xmpp'
local SHORTEST_PROTOCOL, LONGEST_PROTOCOL = #'geo', #'bitcoin'
local RUNS = { { '!!', '&#33;!' }, { '__', '_&#95;' }, { '://', '&#58;//' }, { '~~~', '~~&#126;' } }
local MAGIC_LINKS = { 'ISBN', 'RFC', 'PMID' }
local ACTIVE_FIRST = shared.set_of '- + _ ~'
local ACTIVE_LAST = { _ = true, ['~'] = true, ['\r'] = true, ['\n'] = true, ['\t'] = true }

local function line_start(line_end, mark) return line_end .. mark == '\r\n' and '&#13;\n' or line_end .. NUMBERED[mark] end

local function without_links(text)
	return (
		gsub(text, '():', function(colon)
			for length = SHORTEST_PROTOCOL, math.min(LONGEST_PROTOCOL, colon - 1) do
				if PROTOCOLS[lower(sub(text, colon - length, colon - 1))] then return '&#58;' end
			end
		end)
	)
end

local function without_marks(text)
	text = gsub('\n' .. text, '([\r\n])([!#*: \n\r\t])', line_start)
	text = sub(gsub(text, '([\r\n])%-%-%-%-', '%1&#45;---'), 2)
	for _, run in ipairs(RUNS) do
		if find(text, run[1], 1, true) then text = gsub(text, run[1], run[2]) end
	end
	if ACTIVE_FIRST[sub(text, 1, 1)] then text = NUMBERED[sub(text, 1, 1)] .. sub(text, 2) end
	if ACTIVE_LAST[sub(text, -1)] then text = sub(text, 1, -2) .. NUMBERED[sub(text, -1)] end
	return find(text, ':', 1, true) and without_links(text) or text
end

local function magic_link(word, space) return word .. NUMBERED[space] end

function shared.nowiki(text)
	text = gsub(charge_for(as_string(text, 1, 'nowiki')), '["&\';<=>%[%]{|}]', NUMBERED)
	if find(text, '^[#* +-]') or not find(text, '^[^!:_~\r\n\t]*$') then text = without_marks(charge_for(text)) end
	for index = 1, #MAGIC_LINKS do
		local word = MAGIC_LINKS[index]
		if find(text, word, 1, true) then text = gsub(text, '(' .. word .. ')([ \t\r\n\f])', magic_link) end
	end
	return text
end
