-- mw.message. A dump holds only the messages that the wiki has changed. One that the language's data lacks too leaves a gap.
local core = ...
local shared, ask, globals = core.shared, core.ask, core.globals
local check_type, charge_for, type = shared.check_type, shared.charge_for, type
local methods = {}

local function parameter_to_string(parameter) return globals.tostring(parameter.raw or parameter.num) end

local function to_string_of(value)
	local metatable = type(value) == 'table' and getmetatable(value)
	return type(metatable) == 'table' and metatable.__tostring
end

-- A string or a number. With a `kind`, raw or num, it is wrapped.
local function parameter(caller, index, value, kind)
	if not kind and to_string_of(value) == parameter_to_string then return value end
	if to_string_of(value) then value = globals.tostring(value) end
	if type(value) ~= 'string' and type(value) ~= 'number' then
		error(shared.bad_type(caller, index, 'string or number', value), 3)
	end
	return kind and setmetatable({ [kind] = value }, { __tostring = parameter_to_string }) or value
end

local function check_self(self, method)
	if type(self) ~= 'table' or not self._values then
		error(shared.dot_for_colon('mw.message', 'msg', 'message object', method), 3)
	end
end

for name, kind in pairs { params = false, rawParams = 'raw', numParams = 'num' } do
	methods[name] = function(self, ...)
		check_self(self, name)
		local given, count = { ... }, select('#', ...)
		if type(given[1]) == 'table' and not to_string_of(given[1]) then
			if count > 1 then
				error(
					"bad arguments to '"
						.. name
						.. "' (pass either a table of params or params as individual arguments)",
					2
				)
			end
			given, count = given[1], core.standard.table.maxn(given[1])
		end
		for index = 1, count do
			self._values[#self._values + 1] = parameter('params', index, given[index], kind)
		end
		return self
	end
end

function methods:inLanguage(language)
	check_self(self, 'inLanguage')
	if type(language) == 'table' and language.getCode then language = language:getCode() end
	check_type('inLanguage', 1, language, 'string')
	self._language = language
	return self
end

function methods:useDatabase(uses)
	check_self(self, 'useDatabase')
	check_type('useDatabase', 1, uses, 'boolean')
	self._uses_wiki = uses
	return self
end

local known_text = shared.cache(function(key) return ask('message', string.match(key, '^(.-):(.*)')) end)

local function text_of(self, method)
	check_self(self, method)
	local code = shared.language_facts(self._language).code
	local subpage = code == shared.site().language and '' or '/' .. code
	for _, key in ipairs(self._keys) do
		local text = self._uses_wiki and ask('content', 'MediaWiki:' .. key .. subpage)
			or known_text[code .. ':' .. charge_for(key)]
		if text then return text end
	end
	return self._text
end

local function written(value, code)
	local number = type(value) == 'table' and value.num
	return charge_for(number and ask('format_number', code, number, true) or globals.tostring(value))
end

function methods:plain()
	local text = text_of(self, 'plain')
	if not text then return shared.site().gap end
	return (
		string.gsub(charge_for(text), '%$([1-9]%d?%d?)', function(digits)
			for length = #digits, 1, -1 do
				local value = self._values[tonumber(string.sub(digits, 1, length))]
				if value then return written(value, self._language) .. string.sub(digits, length + 1) end
			end
		end)
	)
end

function methods:exists() return text_of(self, 'exists') ~= nil end
function methods:isBlank() return (text_of(self, 'isBlank') or '') == '' end
function methods:isDisabled() return methods.isBlank(self) or text_of(self, 'isDisabled') == '-' end

local with_methods = shared.lender_of(methods, methods.plain)

local function message(keys, text)
	return with_methods {
		_keys = keys,
		_text = text,
		_values = {},
		_uses_wiki = true,
		_language = shared.site().language,
	}
end

local library = { getDefaultLanguage = shared.content_language }
function library.rawParam(value) return (parameter('message.rawParam', 1, value, 'raw')) end
function library.numParam(value) return (parameter('message.numParam', 1, value, 'num')) end

function library.new(key, ...)
	check_type('message.new', 1, key, 'string')
	return message({ key }):params(...)
end

function library.newRawMessage(text, ...)
	check_type('message.newRawMessage', 1, text, 'string')
	return message({}, text):params(...)
end

function library.newFallbackSequence(...)
	local keys = { ... }
	for index = 1, math.max(select('#', ...), 1) do
		check_type('message.newFallbackSequence', index, keys[index], 'string')
	end
	return message(keys)
end

core.libraries.message = core.copier(library)
