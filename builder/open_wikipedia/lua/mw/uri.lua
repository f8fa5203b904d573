-- mw.uri
local core = ...
local rawset = core.globals.rawset
local shared, ask = core.shared, core.ask
local check_text, check_type, charge_for = shared.check_text, shared.check_type, shared.charge_for
local find, match = string.find, string.match

local PARTS = { 'protocol', 'user', 'password', 'host', 'port', 'path', 'query', 'fragment' }
local IP_LITERAL, LARGEST_PORT = '%[[^/?#%[%]@]+%]', 65535
local getters, setters, methods = {}, {}, {}

local function prefixed(mark, value) return value and mark .. value or '' end

-- What stands before the first `mark` and what stands after it; without one, the text alone.
local function cut(text, mark)
	local at = text and find(text, mark, 1, true)
	if at then return string.sub(text, 1, at - 1), string.sub(text, at + 1) end
	return text, nil
end

function getters:userInfo() return self.user and self.user .. prefixed(':', self.password) end
function getters:hostPort() return self.port and (self.host or '') .. ':' .. self.port or self.host end
function getters:authority() return self.userInfo and self.userInfo .. '@' .. (self.hostPort or '') or self.hostPort end
function getters:queryString() return self.query and shared.build_query(self.query) or nil end
function getters:relativePath()
	return (self.path or '') .. prefixed('?', self.queryString) .. prefixed('#', self.fragment)
end

function setters:userInfo(text)
	self.user, self.password = cut(text, ':')
end
function setters:queryString(text) self.query = text and shared.parse_query(text) end

function setters:hostPort(text)
	local host, port = match(text or '', '^(' .. IP_LITERAL .. '):(%d+)$')
	if not host and text and find(text, '^' .. IP_LITERAL .. '$') then host = text end
	if not host then
		host, port = cut(text, ':')
	end
	self.host, self.port = host, port and (tonumber(port) or error("Invalid port in '" .. text .. "'", 3))
end

function setters:authority(text)
	local first, second = cut(text, '@')
	self.userInfo, self.hostPort = second and first, second or first
end

function setters:relativePath(text)
	text, self.fragment = cut(text, '#')
	self.path, self.queryString = cut(text, '?')
end

local function index(self, name)
	if getters[name] then return getters[name](self) end
	return methods[name]
end

local function assign(self, name, value)
	if methods[name] then error("index '" .. name .. "' is read only", 2) end
	if not setters[name] then return rawset(self, name, value) end
	if value then shared.check_index(name, value, 'string') end
	setters[name](self, value and charge_for(value) or nil)
end

local function fields(self)
	local all = core.copy(self)
	for name, getter in pairs(getters) do
		all[name] = getter(self)
	end
	for name, method in pairs(methods) do
		all[name] = method
	end
	return next, all, nil
end

local function to_string(self)
	return (self.protocol and self.protocol .. ':' or '') .. prefixed('//', self.authority) .. self.relativePath
end

local function blank()
	return setmetatable({}, { __index = index, __newindex = assign, __pairs = fields, __tostring = to_string })
end

local function is_credential(text) return not find(text, '[:@/?#]') end

local function is_path(path, uri)
	if find(path, '[?#]') then return false end
	if uri.user or uri.password or uri.host or uri.port then return path == '' or find(path, '^/') end
	return not find(path, '^//') and (uri.protocol or not find(path, '^[^/:]*:'))
end

local IS_VALID = {
	protocol = function(text) return find(text, '^[^:/?#]+$') end,
	user = is_credential,
	password = is_credential,
	host = function(text) return not find(text, '[:/?#]') or find(text, '^' .. IP_LITERAL .. '$') end,
	port = function(number) return number >= 1 and number <= LARGEST_PORT end,
	path = is_path,
}
local KINDS = { port = 'an integer', query = 'a table' } -- the others are strings

local function problem_with(uri, part)
	local value = uri[part]
	if not value then return part == 'path' and 'missing .path' or nil end
	local kind = type(value) == 'number' and value == math.floor(value) and 'an integer' or 'a ' .. type(value)
	local wanted = KINDS[part] or 'a string'
	if kind ~= wanted then return ('.%s must be %s, not %s'):format(part, wanted, type(value)) end
	if kind == 'a string' then charge_for(value) end
	return IS_VALID[part] and not IS_VALID[part](value, uri) and 'invalid .' .. part or nil
end

local function validate(uri)
	check_type('validate', 1, uri, 'table')
	local problems = {}
	for _, part in ipairs(PARTS) do
		problems[#problems + 1] = problem_with(uri, part)
	end
	return #problems == 0, table.concat(problems, '; ')
end
methods.validate = validate

-- Sets the parts that the text has, and leaves the others.
function methods:parse(text)
	check_text('uri:parse', 1, text)
	local parsed = blank()
	parsed.protocol = match(text, '^([^:/?#]+):')
	local rest = string.sub(text, parsed.protocol and #parsed.protocol + 2 or 1)
	local authority, path = match(rest, '^//([^/?#]*)(.*)')
	if not core.globals.pcall(setters.authority, parsed, authority) then error('Invalid port number in string', 2) end
	parsed.relativePath = path or rest
	local valid, problems = validate(parsed)
	if not valid then error(problems, 2) end
	if parsed.user then self.password = nil end
	for _, part in ipairs(PARTS) do
		self[part] = parsed[part] or self[part]
	end
	return self
end

function methods:extend(query)
	check_type('uri:extend', 1, query, 'table')
	self.query = self.query or shared.new_query()
	for name, value in core.globals.pairs(query) do
		self.query[name] = value
	end
	return self
end

function methods:clone()
	local twin = blank()
	for _, part in ipairs(PARTS) do
		twin[part] = self[part]
	end
	if type(self.query) == 'table' then
		twin.query = shared.new_query()
		for name, value in core.globals.pairs(self.query) do
			twin.query[name] = type(value) == 'table' and core.copy(value) or value
		end
	end
	return twin
end

local function new(source)
	if type(source) == 'table' then return methods.clone(source) end
	if source ~= nil and type(source) ~= 'string' then check_type('new', 1, source, 'string or table or nil') end
	return blank():parse(source or ask('url', 'full', ask('current_name'), '', false))
end

local function page_address(kind)
	return function(page, query)
		check_text(kind .. 'url', 1, page)
		if type(query) ~= 'string' and type(query) ~= 'table' then
			check_type(kind .. 'url', 2, query, 'string or table', true)
		end
		query = shared.page_query(query)
		local url = ask('url', kind, page, query, true) or ask('url', kind, shared.url_decode(page), query, true)
		return url and new(url)
	end
end

local function anchor_encode(text)
	check_text('anchorEncode', 1, text)
	return ask('anchor', text)
end

core.libraries.uri = core.copier {
	encode = shared.url_encode,
	decode = shared.url_decode,
	anchorEncode = anchor_encode,
	buildQueryString = shared.build_query,
	parseQueryString = shared.parse_query,
	localUrl = page_address('local'),
	fullUrl = page_address('full'),
	canonicalUrl = page_address('canonical'),
	new = new,
	validate = validate,
}
