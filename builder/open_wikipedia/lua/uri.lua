-- mw.uri
local core = ...
local pairs, tostring = core.globals.pairs, core.globals.tostring
local uri = {}

local ENCODINGS = { QUERY = { '[^%w_.~-]', '+' }, PATH = { '[^%w_.~-]', '%20' }, WIKI = { '[^%w!$()*,./:;@~_-]', '_' } }

function uri.encode(text, style)
	local encoding = ENCODINGS[(style or 'QUERY'):upper()] or error("bad argument #2 to 'encode'", 2)
	return (core.as_string(text, 1, 'encode'):gsub(encoding[1], function(character)
		return character == ' ' and encoding[2] or ('%%%02X'):format(character:byte())
	end))
end

function uri.decode(text, style)
	local space = ({ QUERY = '%+', WIKI = '_' })[(style or 'QUERY'):upper()]
	text = space and text:gsub(space, ' ') or text
	return (text:gsub('%%(%x%x)', function(hex) return string.char(tonumber(hex, 16)) end))
end

function uri.anchorEncode(text)
	return core.ask('function', 0, 'anchorencode', nil, text)
end

function uri.buildQueryString(fields)
	local pieces = {}
	for name, values in pairs(fields) do
		for _, value in ipairs(type(values) == 'table' and values or { values }) do
			pieces[#pieces + 1] = uri.encode(name) .. (value and '=' .. uri.encode(tostring(value)) or '')
		end
	end
	return table.concat(pieces, '&')
end

function uri.parseQueryString(query)
	local fields = {}
	for field in query:gmatch('[^&]+') do
		local name, equals, value = field:match('^([^=]*)(=?)(.*)')
		fields[uri.decode(name)] = equals ~= '' and uri.decode(value)
	end
	return fields
end

local address = { __metatable = false }

local function prefixed(prefix, value)
	return value and prefix .. value or ''
end

local DERIVED = {
	hostPort = function(self) return self.host and self.host .. prefixed(':', self.port) end,
	authority = function(self) return self.hostPort end,
	queryString = function(self) return self.query and uri.buildQueryString(self.query) end,
	relativePath = function(self) return (self.path or '') .. prefixed('?', self.queryString) .. prefixed('#', self.fragment) end,
	clone = function() return function(self) return uri.new(tostring(self)) end end,
	extend = function()
		return function(self, fields)
			self.query = self.query or {}
			for name, value in pairs(fields) do self.query[name] = value end
			return self
		end
	end,
}

function address.__index(self, name)
	return DERIVED[name] and DERIVED[name](self)
end

function address.__tostring(self)
	return (self.protocol and self.protocol .. ':' or '') .. prefixed('//', self.authority) .. self.relativePath
end

function uri.new(text)
	if type(text) == 'table' then return setmetatable(core.copy(text), address) end
	text = text or ''
	local self = { protocol = text:match('^(%a[%w+.-]*):'), fragment = text:match('#(.*)') }
	local rest = text:match('^[^#]*', self.protocol and #self.protocol + 2 or 1)
	local authority, query = rest:match('^//([^/?]*)'), rest:match('%?(.*)')
	if authority then self.host, self.port = authority:match('^[^:]*'), tonumber(authority:match(':(%d+)$')) end
	self.path, self.query = rest:match('^[^?]*', authority and #authority + 3 or 1), query and uri.parseQueryString(query)
	return setmetatable(self, address)
end

function uri.validate(value)
	return type(value) == 'table', ''
end

function core.page_url(kind, page, query)
	query = type(query) == 'table' and uri.buildQueryString(query) or query
	return core.ask('function', 0, kind:lower(), nil, tostring(page), nil, query or '')
end

for _, kind in ipairs { 'localUrl', 'fullUrl', 'canonicalUrl' } do
	uri[kind] = function(page, query) return uri.new(core.page_url(kind, page, query)) end
end

function core.libraries.uri() return core.copy(uri) end
core.url_encode = uri.encode
