-- mw.text
local core = ...
local shared, ustring, ask, as_string = core.shared, core.ustring, core.ask, core.as_string
local charge_for, check_text, tostring = shared.charge_for, shared.check_text, core.globals.tostring
local type, byte, find, match, sub = type, string.byte, string.find, string.match, string.sub

local SPACE = byte(' ')
local LONGEST_PLAIN_SEPARATOR = 16 -- a search for it takes this many steps a byte at worst
local CUT = '\0' -- no wiki text holds it

local function trim(text, characters)
	if type(text) ~= 'string' then text = as_string(text, 1, 'trim') end
	if characters then return (ustring.gsub(text, '^[' .. characters .. ']*(.-)[' .. characters .. ']*$', '%1')) end
	if text == '' or byte(text) > SPACE and byte(text, -1) > SPACE then return text end
	local first = find(charge_for(text), '%S')
	return first and match(text, '^.*%S', first) or ''
end

local function split_at(text, separator)
	local pieces, count, start = {}, 1, 1
	local first, last = find(charge_for(text), separator, 1, true)
	while first do
		pieces[count], count, start = sub(text, start, first - 1), count + 1, last + 1
		first, last = find(text, separator, start, true)
	end
	pieces[count] = sub(text, start)
	return pieces
end

-- Takes time that grows with the square of the length, since each search has to count its way to its start.
local function split_by_searching(text, pattern, plain)
	local pieces, start, length = {}, 1, ustring.len(text)
	while true do
		local first, last = ustring.find(text, pattern, start, plain)
		local is_empty = first and last < first -- then the piece takes the character after it
		local stop = not first and -1 or is_empty and first or first - 1
		pieces[#pieces + 1] = stop == 0 and '' or ustring.sub(text, start, stop)
		if not first or is_empty and first >= length then return pieces end
		start = (is_empty and first or last) + 1
	end
end

local is_literal = shared.cache(function(pattern) return not find(pattern, '[%^$()%%.%[%]*+?-]') end)

-- Whether each match takes up text, wherever the search began.
local always_consumes = shared.cache(
	function(pattern)
		return sub(pattern, 1, 1) ~= '^' and not find(pattern, '%f', 1, true) and not ustring.find('', pattern)
	end
)

local function split(text, pattern, plain)
	text, pattern = as_string(text, 1, 'split'), charge_for(as_string(pattern, 2, 'split'))
	if pattern == '' and text ~= '' then
		local characters = {}
		for character in string.gmatch(charge_for(text), '.[\128-\191]*') do
			characters[#characters + 1] = character
		end
		return characters
	elseif pattern ~= '' and #pattern <= LONGEST_PLAIN_SEPARATOR and (plain or is_literal[pattern]) then
		return split_at(text, pattern)
	elseif not plain and always_consumes[pattern] and not find(charge_for(text), CUT, 1, true) then
		return split_at(ustring.gsub(text, pattern, CUT), CUT)
	end
	return split_by_searching(text, pattern, plain)
end

local function gsplit(text, pattern, plain)
	local pieces, index = split(text, pattern, plain), 0
	return function()
		index = index + 1
		return pieces[index]
	end, nil, nil
end

local function site_language() return shared.language_facts(shared.site().language) end

function shared.list_to_text(list, separator, conjunction)
	local count, language = #list, site_language()
	if count < 2 then return tostring(list[1] or '') end
	local others = core.standard.table.concat(list, separator or language.comma, 1, count - 1)
	return charge_for(others .. (conjunction or language.conjunction) .. list[count])
end

local function truncate(text, length, ellipsis, counts_ellipsis)
	local whole = ustring.len(text)
	if whole <= math.abs(length) then return text end
	ellipsis = ellipsis or site_language().ellipsis
	local kept, short = math.abs(length) - (counts_ellipsis and ustring.len(ellipsis) or 0), ellipsis
	if kept > 0 then
		short = length > 0 and ustring.sub(text, 1, kept) .. ellipsis or ellipsis .. ustring.sub(text, -kept)
	end
	return ustring.len(short) < whole and short or text
end

local function attribute(name, value)
	local kind, problem = type(value), nil
	if type(name) ~= 'string' then
		problem = 'keys must be strings, found ' .. type(name)
	elseif find(charge_for(name), '[\t\r\n\f /<>"\'=]') then
		problem = "invalid key '" .. name .. "'"
	elseif kind == 'boolean' then
		return value and ' ' .. name or ''
	elseif kind == 'string' or kind == 'number' then
		return ' ' .. name .. '="' .. shared.encode_entities(value) .. '"'
	end
	error(
		"bad named argument attrs to 'tag' ("
			.. (problem or "value for key '" .. name .. "' may not be " .. kind)
			.. ')',
		3
	)
end

local function tag(name, attributes, content)
	local check, keys = shared.check_type, { 1, 2, 3 }
	if type(name) == 'table' then
		check, keys = shared.check_named, { 'name', 'attrs', 'content' }
		name, attributes, content = name.name, name.attrs, name.content
	end
	check('tag', keys[1], name, 'string')
	check('tag', keys[2], attributes, 'table', true)
	local opening = '<' .. name
	for key, value in core.globals.pairs(attributes or {}) do
		opening = opening .. attribute(key, value)
	end
	if not content then return opening .. (content == false and ' />' or '>') end
	if type(content) ~= 'string' and type(content) ~= 'number' then
		check('tag', keys[3], content, 'string, number, nil, or false')
	end
	return opening .. '>' .. content .. '</' .. name .. '>'
end

-- Every marker begins with a control character, and most text has none.
local function on_markers(name, question)
	return function(text)
		check_text(name, 1, text)
		return find(text, '^[^\1-\8\14-\31\127]*$') and text or ask(question, text)
	end
end

core.libraries.text = core.copier {
	trim = trim,
	split = split,
	gsplit = gsplit,
	listToText = shared.list_to_text,
	truncate = truncate,
	tag = tag,
	encode = shared.encode_entities,
	decode = shared.decode_entities,
	nowiki = shared.nowiki,
	killMarkers = on_markers('killMarkers', 'kill_markers'),
	unstripNoWiki = on_markers('unstripNoWiki', 'unstrip_nowiki'),
	unstrip = on_markers('unstrip', 'unstrip'),
	jsonEncode = shared.to_json,
	jsonDecode = shared.from_json,
	JSON_PRESERVE_KEYS = shared.JSON.PRESERVE_KEYS,
	JSON_TRY_FIXING = shared.JSON.TRY_FIXING,
	JSON_PRETTY = shared.JSON.PRETTY,
}
