-- mw.language
local core = ...
local ask, ustring = core.ask, core.ustring
local library, methods = {}, {}
local language = { __index = methods, __metatable = false }

function library.new(code)
	return setmetatable({ code = core.as_string(code, 1, 'mw.language.new') }, language)
end

function library.getContentLanguage() return library.new(core.site().language) end
function library.fetchLanguageName(code, reader) return ask('language_name', code, reader) end
function library.fetchLanguageNames(reader) return ask('language_names', reader) end
function library.isKnownLanguageTag(code) return ask('language_name', code, nil) ~= '' end
function library.isValidBuiltInCode(code) return code:find('^[a-z0-9-][a-z0-9-]+$') ~= nil end
function library.isValidCode(code) return code:find('^[^:/\\%z&<>\'"]+$') ~= nil end
function library.getFallbacksFor(code) return { code ~= 'en' and 'en' or nil } end
library.isSupportedLanguage = library.isKnownLanguageTag

function methods:getCode() return self.code end
methods.toBcp47Code = methods.getCode
function methods:getFallbackLanguages() return library.getFallbacksFor(self.code) end
function methods:isRTL() return ask('is_rtl', self.code) end
function methods:getDir() return self:isRTL() and 'rtl' or 'ltr' end
function methods:getDirMark(opposite) return self:isRTL() == not opposite and '\226\128\143' or '\226\128\142' end
function methods:getDirMarkEntity(opposite) return self:isRTL() == not opposite and '&rlm;' or '&lrm;' end
function methods:lc(text) return ustring.lower(text) end
function methods:uc(text) return ustring.upper(text) end
methods.caseFold = methods.uc
function methods:lcfirst(text) return ustring.lower(ustring.sub(text, 1, 1)) .. ustring.sub(text, 2) end
function methods:ucfirst(text) return ask('upper_first', self.code, core.as_string(text, 1, 'ucfirst')) end
function methods:formatDate(format, date) return ask('date', self.code, format, date) end
function methods:convertGrammar(word) return word end
function methods:grammar(_, word) return word end

function methods:getArrow(direction)
	local arrows = { left = '←', right = '→', up = '↑', down = '↓' }
	return arrows[direction] or arrows[self:isRTL() == (direction == 'backwards') and 'right' or 'left']
end

function methods:formatNum(number, options)
	if type(number) ~= 'number' then error("bad argument #1 to 'formatNum' (number expected)", 2) end
	return ask('format_number', self.code, tostring(number), not (options and options.noCommafy))
end

function methods:parseFormattedNumber(text)
	return text and tonumber(ask('parse_number', self.code, tostring(text)))
end

local function forms(first, ...)
	return type(first) == 'table' and first or { first, ... }
end

function methods:plural(count, ...) return ask('plural', self.code, tostring(count), unpack(forms(...))) end
methods.convertPlural = methods.plural

function methods:gender(who, ...)
	local choices = forms(...)
	return choices[({ male = 1, female = 2 })[who] or 3] or choices[1]
end

function core.libraries.language() return core.copy(library) end
