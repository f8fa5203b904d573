-- mw.language
local core = ...
local shared, ask, ustring, globals = core.shared, core.ask, core.ustring, core.globals
local check_text, check_type, cache = shared.check_text, shared.check_type, shared.cache
local find, sub, type = string.find, string.sub, type

local LONGEST_CODE, MOST_LISTS_OF_NAMES = 128, 8
local ARROWS = { left = '←', right = '→', up = '↑', down = '↓' }

local function is_code(code)
	return #code <= LONGEST_CODE and not find(code, '[%c:/\\&<>\'"%[%]{|}#]') and not find(code, '%%%x%x')
end

local function is_built_in_code(code) return #code <= LONGEST_CODE and find(code, '^[%l%d-][%l%d-]+$') ~= nil end
local facts_of = cache(function(code) return is_code(code) and ask('language', code) end, 1000)

function shared.language_facts(code) return facts_of[code] or error("language code '" .. code .. "' is invalid", 0) end

local function fallbacks_for(code) return is_built_in_code(code) and core.copy(facts_of[code].fallbacks) or {} end

local methods = {}

local function check_self(self, name)
	if type(self) ~= 'table' then error(shared.dot_for_colon('mw.language', 'lang', 'language object', name), 3) end
end

-- The function gets the language's facts in place of the object.
local function method(name, least_arguments, body)
	methods[name] = function(self, ...)
		check_self(self, name)
		if select('#', ...) < least_arguments then error('too few arguments to mw.language:' .. name, 2) end
		if type(self.code) ~= 'string' then
			error('invalid code property of language object when calling ' .. name, 2)
		end
		return body(shared.language_facts(self.code), ...)
	end
end

function methods:getCode()
	check_self(self, 'getCode')
	return self.code
end

function methods:getFallbackLanguages()
	check_self(self, 'getFallbackLanguages')
	return fallbacks_for(self.code)
end

method('toBcp47Code', 0, function(language) return language.bcp47 end)
method('isRTL', 0, function(language) return language.rtl end)
method('getDir', 0, function(language) return language.rtl and 'rtl' or 'ltr' end)
method(
	'getDirMark',
	0,
	function(language, opposite) return language.rtl == not opposite and '\226\128\143' or '\226\128\142' end
)
method(
	'getDirMarkEntity',
	0,
	function(language, opposite) return language.rtl == not opposite and '&rlm;' or '&lrm;' end
)

function methods:getArrow(direction)
	check_self(self, 'getArrow')
	direction = direction or 'forwards'
	check_type('getArrow', 1, direction, 'string')
	if direction ~= 'forwards' and direction ~= 'backwards' then return ARROWS[direction] end
	return self:isRTL() == (direction == 'backwards') and ARROWS.right or ARROWS.left
end

for name, change in pairs { lc = ustring.lower, uc = ustring.upper, caseFold = ustring.upper } do
	method(name, 1, function(_, text)
		check_text(name, 1, text)
		return change(text)
	end)
end

for name, question in pairs { ucfirst = 'upper_first', lcfirst = 'lower_first' } do
	local changed = cache(function(key) return ask(question, string.match(key, '^(.-):(.*)')) end)
	method(name, 1, function(language, text)
		check_text(name, 1, text)
		local first = string.match(text, '^.?[\128-\191]*')
		return changed[language.code .. ':' .. first] .. sub(text, #first + 1)
	end)
end

method('formatNum', 1, function(language, number, options)
	check_type('formatNum', 1, number, 'number')
	check_type('formatNum', 2, options, 'table', true)
	if number - number ~= 0 then
		error("bad argument #1 to 'formatNum' (" .. (number == number and 'infinite' or 'NaN') .. ')', 0)
	end
	return ask('format_number', language.code, number, not (options and options.noCommafy))
end)

method('parseFormattedNumber', 1, function(language, text)
	if type(text) ~= 'string' and type(text) ~= 'number' then return nil end
	return globals.tonumber(ask('parse_number', language.code, text .. ''))
end)

method('formatDate', 1, function(language, format, date, is_local)
	check_type('formatDate', 1, format, 'string')
	check_type('formatDate', 2, date, 'string', true)
	check_type('formatDate', 3, is_local, 'boolean', true)
	return ask('date', language.code, format, date or '', is_local or false)
		or error("bad argument #2 to 'formatDate': invalid timestamp '" .. (date or '') .. "'", 0)
end)

method('getDurationIntervals', 1, shared.duration_intervals)
method('formatDuration', 1, shared.format_duration)

local function forms_of(first, ...)
	local forms = {}
	for index, form in globals.ipairs(type(first) == 'table' and first or { first, ... }) do
		forms[index] = globals.tostring(form)
	end
	return forms
end

method('convertPlural', 2, function(language, count, ...)
	check_type('convertPlural', 1, count, 'number')
	return ask('plural', language.code, count, unpack(forms_of(...)))
end)
methods.plural = methods.convertPlural

method('convertGrammar', 2, function(language, word, case)
	check_type('convertGrammar', 1, word, 'string')
	check_type('convertGrammar', 2, case, 'string')
	return ask('grammar', language.code, word, case)
end)
function methods:grammar(case, word) return methods.convertGrammar(self, word, case) end

-- A dump does not tell a user's gender.
method('gender', 2, function(_, who, ...)
	check_type('gender', 1, who, 'string')
	local forms = forms_of(...)
	return forms[who == 'male' and 1 or who == 'female' and 2 or 3] or forms[1] or ''
end)

local with_methods = shared.lender_of(methods)

local function new(code)
	if code == nil then error('too few arguments to mw.language.new()', 2) end
	check_type('language.new', 1, code, 'string')
	return with_methods { code = code }
end
shared.new_language = new

function shared.content_language() return new(shared.site().language) end

local function about_code(name, answer)
	return function(code)
		check_type(name, 1, code, 'string')
		return answer(code)
	end
end

local names_in = cache(function(reader) return ask('language_names', reader) end, MOST_LISTS_OF_NAMES)
local name_in = cache(function(key) return ask('language_name', string.match(key, '^(.-):(.*)')) end)

local library = {
	new = new,
	getContentLanguage = shared.content_language,
	getFallbacksFor = about_code('getFallbacksFor', fallbacks_for),
	isValidCode = about_code('isValidCode', is_code),
	isValidBuiltInCode = about_code('isValidBuiltInCode', is_built_in_code),
	isKnownLanguageTag = about_code(
		'isKnownLanguageTag',
		function(code) return facts_of[code] and facts_of[code].is_known end
	),
	isSupportedLanguage = about_code(
		'isSupportedLanguage',
		function(code) return facts_of[code] and facts_of[code].is_supported end
	),
}

function library.fetchLanguageName(code, reader)
	check_text('fetchLanguageName', 1, code)
	check_type('fetchLanguageName', 2, reader, 'string', true)
	return is_code(code) and name_in[code .. ':' .. (reader or '')] or ''
end

function library.fetchLanguageNames(reader, include)
	check_type('fetchLanguageNames', 1, reader, 'string', true)
	check_type('fetchLanguageNames', 2, include, 'string', true)
	local names, autonyms = {}, names_in['']
	for code, name in pairs(names_in[reader or '']) do
		if include == 'all' or autonyms[code] and (include ~= 'mwfile' or facts_of[code].is_supported) then
			names[code] = name
		end
	end
	return names
end

core.libraries.language = core.copier(library)
