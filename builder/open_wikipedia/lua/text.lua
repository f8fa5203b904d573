-- mw.text
local core = ...
local ask, ustring, pairs = core.ask, core.ustring, core.globals.pairs
local text = { JSON_PRESERVE_KEYS = 1, JSON_TRY_FIXING = 2, JSON_PRETTY = 4 }

function text.trim(value, characters)
	value = core.as_string(value, 1, 'trim')
	if characters then return ustring.match(value, '^[' .. characters .. ']*(.-)[' .. characters .. ']*$') end
	core.charge(#value / 4)
	local first = string.find(value, '[^\t\r\n\f ]')
	return first and string.match(value, '^.*[^\t\r\n\f ]', first) or ''
end

local NAMED = { ['<'] = '&lt;', ['>'] = '&gt;', ['&'] = '&amp;', ['"'] = '&quot;', ["'"] = '&#039;', ['\194\160'] = '&nbsp;' }

local function numbered(character)
	return '&#' .. ustring.codepoint(character) .. ';'
end

function text.encode(value, characters)
	return (ustring.gsub(value, '[' .. (characters or '<>&"\'\194\160') .. ']', function(character)
		return NAMED[character] or numbered(character)
	end))
end

function text.decode(value, all_names)
	return (value:gsub('&#?%w+;', function(entity)
		local basic = entity:find('#') or (' &lt; &gt; &amp; &quot; &nbsp; '):find(entity, 1, true)
		return (all_names or basic) and ask('decode_entities', entity) or nil
	end))
end

function text.nowiki(value)
	value = ('\n' .. value):gsub('["&\'<=>%[%]{|}]', numbered)
	value = value:gsub('([\r\n])([#*:; \t\r\n])', function(line_end, mark) return line_end .. numbered(mark) end)
	value = value:gsub('\n%-%-%-%-', '\n&#45;---'):gsub('__', '_&#95;'):gsub('://', '&#58;//')
	return value:sub(2)
end

function text.gsplit(value, pattern, plain)
	local position, length = 1, ustring.len(value)
	return function()
		if not position then return nil end
		local start, first, last = position, ustring.find(value, pattern, position, plain)
		if not first then
			position = nil
			return ustring.sub(value, start)
		end
		if last < first then
			position = first < length and first + 1 or nil
			return ustring.sub(value, start, first)
		end
		position = last + 1
		return first > start and ustring.sub(value, start, first - 1) or ''
	end
end

function text.split(value, pattern, plain)
	local pieces = {}
	for piece in text.gsplit(value, pattern, plain) do pieces[#pieces + 1] = piece end
	return pieces
end

function text.listToText(list, separator, conjunction)
	if #list < 2 then return tostring(list[1] or '') end
	return core.standard.table.concat(list, separator or core.site().messages['comma-separator'], 1, #list - 1) .. (conjunction or core.site().messages['and'] .. core.site().messages['word-separator']) .. list[#list]
end

function text.truncate(value, length, ellipsis, adjust)
	ellipsis = ellipsis or core.site().messages.ellipsis
	local whole, extra = ustring.len(value), ustring.len(ellipsis)
	local kept = math.max(math.abs(length) - (adjust and extra or 0), 0)
	if whole <= kept + extra or whole <= math.abs(length) then return value end
	if length < 0 then return ellipsis .. ustring.sub(value, whole - kept + 1) end
	return ustring.sub(value, 1, kept) .. ellipsis
end

function text.killMarkers(value)
	return (value:gsub('\127[^\127]*\127', ''):gsub('\1', ''))
end

function text.unstripNoWiki(value)
	return value:find('\127', 1, true) and ask('unstrip_nowiki', value) or value
end

function text.unstrip(value)
	return text.killMarkers(text.unstripNoWiki(value))
end

function text.tag(name, attributes, content)
	if type(name) == 'table' then name, attributes, content = name.name, name.attrs, name.content end
	local opening = '<' .. name
	for key, value in pairs(attributes or {}) do
		if value then opening = opening .. ' ' .. key .. (value == true and '' or '="' .. text.encode(tostring(value)) .. '"') end
	end
	if content == nil then return opening .. '>' end
	return content and opening .. '>' .. content .. '</' .. name .. '>' or opening .. ' />'
end

function text.jsonDecode(json, flags)
	return ask('json', math.floor((flags or 0) / 2) % 2 == 1 and json:gsub(',%s*([%]}])', '%1') or json)
end

local JSON_ESCAPES = { ['"'] = '\\"', ['\\'] = '\\\\', ['\n'] = '\\n', ['\t'] = '\\t', ['\r'] = '\\r' }

function text.jsonEncode(value)
	if type(value) == 'string' then
		return '"' .. value:gsub('[%c"\\]', function(c) return JSON_ESCAPES[c] or ('\\u%04x'):format(c:byte()) end) .. '"'
	elseif type(value) == 'function' then
		error('mw.text.jsonEncode: cannot encode a function', 2)
	elseif type(value) ~= 'table' then
		return value == nil and 'null' or tostring(value)
	end
	local members, items = {}, {}
	for key, item in pairs(value) do
		local encoded = text.jsonEncode(item)
		members[#members + 1], items[key] = text.jsonEncode(tostring(key)) .. ':' .. encoded, encoded
	end
	return #items == #members and '[' .. table.concat(items, ',') .. ']' or '{' .. table.concat(members, ',') .. '}'
end

function core.libraries.text() return core.copy(text) end
