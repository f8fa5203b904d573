-- The functions of mw.uri that escape text, and that write and read query strings.
local core = ...
local rawset = core.globals.rawset
local shared, globals = core.shared, core.globals
local check_text, check_type, charge_for = shared.check_text, shared.check_type, shared.charge_for
local gsub, match, sub = string.gsub, string.match, string.sub

local function escapes_with(space)
	local escapes = {}
	for byte = 0, 255 do
		escapes[string.char(byte)] = string.format('%%%02X', byte)
	end
	escapes[' '] = space
	return escapes
end

local STYLES = {
	QUERY = { unsafe = '[^%w_.~-]', escapes = escapes_with('+'), space = '%+' },
	PATH = { unsafe = '[^%w_.~-]', escapes = escapes_with('%20') },
	WIKI = { unsafe = '[^%w_.~!$()*,/:;@-]', escapes = escapes_with('_'), space = '_' },
}

local function style_named(caller, name)
	return STYLES[name or 'QUERY']
		or STYLES[core.standard.string.upper(name)]
		or error("bad argument #2 to '" .. caller .. "' (expected QUERY, PATH, or WIKI)", 3)
end

local function encode(text, name)
	check_text('encode', 1, text)
	local style = style_named('encode', name)
	return (gsub(text, style.unsafe, style.escapes))
end

local function from_hex(digits) return string.char(tonumber(digits, 16)) end

local function decode(text, name)
	check_text('decode', 1, text)
	local space = style_named('decode', name).space
	return (gsub(space and gsub(text, space, ' ') or text, '%%(%x%x)', from_hex))
end
shared.url_encode, shared.url_decode = encode, decode

-- A table whose `pairs` gives the fields in the order in which they were added.
function shared.new_query()
	local names, places = {}, {}
	local function add(query, name, value)
		rawset(query, name, value)
		names[#names + 1], places[name] = name, #names + 1
	end
	local function following(query, previous)
		for place = (places[previous] or 0) + 1, #names do
			local name = names[place]
			if places[name] == place and query[name] ~= nil then return name, query[name] end
		end
	end
	return setmetatable({}, { __newindex = add, __pairs = function(query) return following, query, nil end })
end

function shared.parse_query(text, first, last)
	check_text('parseQueryString', 1, text)
	check_type('parseQueryString', 2, first, 'number', true)
	check_type('parseQueryString', 3, last, 'number', true)
	text = match(core.standard.string.sub(text, first or 1, last or -1), '^%??(.*)')
	local query = shared.new_query()
	for field in string.gmatch((text == '' or sub(text, -1) == '&') and text or text .. '&', '([^&]*)&') do
		local name, equals, value = match(field, '^([^=]*)(=?)(.*)')
		name, value = decode(name), equals ~= '' and decode(value)
		local earlier = query[name]
		if type(earlier) == 'table' then
			earlier[#earlier + 1] = value
		else
			query[name] = earlier and { earlier, value } or value
		end
	end
	return query
end

function shared.build_query(query)
	check_type('buildQueryString', 1, query, 'table')
	local fields = {}
	for name, values in globals.pairs(query) do
		for _, value in ipairs(type(values) == 'table' and values or { values }) do
			fields[#fields + 1] = encode(name .. '') .. (value and '=' .. encode(value .. '') or '')
		end
	end
	return charge_for(table.concat(fields, '&'))
end

local function add_page_field(fields, name, value)
	if value == false then return end
	local field = encode(name) .. '=' .. encode(value == true and '1' or value .. '')
	fields[#fields + 1] = gsub(field, '~', '%%7E')
end

-- The query of a page's address is written as PHP does it: false leaves a field out, and a list gives `name[1]=`.
function shared.page_query(query)
	if type(query) ~= 'table' then return query or '' end
	local fields = {}
	for name, value in globals.pairs(query) do
		if type(value) == 'table' then
			for key, item in globals.pairs(value) do
				add_page_field(fields, name .. '[' .. key .. ']', item)
			end
		else
			add_page_field(fields, name .. '', value)
		end
	end
	return table.concat(fields, '&')
end
