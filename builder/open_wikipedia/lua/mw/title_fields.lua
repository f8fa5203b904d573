-- The fields and methods of a title object. Each reads only what it needs: `text` ties a result to the current page.
local core = ...
local shared, ask = core.shared, core.ask
local check_type, charge_for, match = shared.check_type, shared.charge_for, string.match
local getters, methods = {}, {}
shared.title_getters, shared.title_methods = getters, methods

local MEDIA, SPECIAL, FILE = -2, -1, 6

-- The number of a namespace that is given by number or by name.
function shared.namespace_number(caller, index, given)
	if shared.site().namespaces[given] then return given end
	local kind, number = type(given), core.globals.tonumber(given)
	if kind ~= 'number' and kind ~= 'string' then
		error(shared.bad_type(caller, index, 'string or number', given), 3)
	end
	local id = number and math.floor(number + 0.5) or shared.namespace_named[given]
	if shared.site().namespaces[id] then return id end
	local problem = "bad argument #%d to '%s' (unrecognized namespace %s '%s')"
	error(problem:format(index, caller, number and 'number' or 'name', number and id or given), 3)
end
local namespace_number = shared.namespace_number

local function namespace_of(title) return shared.site().namespaces[title.namespace] end

-- The fields that follow from the namespace alone. Another wiki's namespaces are not known.
function shared.namespace_fields(id, is_external)
	local all = shared.site().namespaces
	local namespace, fields = all[id], core.copy(methods)
	fields.namespace, fields.nsText, fields.isExternal = id, string.gsub(namespace.name, ' ', '_'), is_external
	if not is_external then
		fields.interwiki, fields.isLocal, fields.isSpecialPage = '', true, id == SPECIAL
		fields.isContentPage, fields.isTalkPage = namespace.isContent, namespace.isTalk
		fields.subjectNsText = all[namespace.subject].name
		fields.canTalk, fields.talkNsText = namespace.talk ~= nil, namespace.talk and all[namespace.talk].name
	end
	return fields
end

function getters:prefixedText()
	local name = self.namespace == 0 and self.text or namespace_of(self).name .. ':' .. self.text
	return self.isExternal and self.interwiki .. ':' .. name or name
end

function getters:fullText()
	return self.fragment == '' and self.prefixedText or self.prefixedText .. '#' .. self.fragment
end
function getters:thePartialUrl() return shared.url_encode(self.text, 'WIKI') end

local function path_part(pattern)
	return function(self) return self.isSubpage and match(charge_for(self.text), pattern) or self.text end
end
function getters:isSubpage() return namespace_of(self).hasSubpages and self.text:find('/', 1, true) ~= nil end
getters.rootText = path_part('^[^/]*')
getters.baseText = path_part('^(.*)/')
getters.subpageText = path_part('^.*/(.*)')
function getters:rootPageTitle() return shared.make_title(self.namespace, self.rootText) end
function getters:basePageTitle() return shared.make_title(self.namespace, self.baseText) end

local function counterpart(side)
	return function(self)
		local id = namespace_of(self)[side]
		return id == self.namespace and self or id and shared.make_title(id, self.text)
	end
end
getters.talkPageTitle, getters.subjectPageTitle = counterpart('talk'), counterpart('subject')

local function ask_about(question, title)
	if title.isExternal then return nil end
	return ask(question, title.prefixedText)
end

-- A dump lists no special pages. One that a module names is taken to exist.
function getters:exists() return self.isSpecialPage or self.namespace ~= MEDIA and ask_about('exists', self) or false end
-- The ids of other pages are not kept. Modules use them only to see whether a page exists.
function getters:id() return self.exists and not self.isSpecialPage and 1 or 0 end
function getters:content() return ask_about('content', self) or false end
function getters:isRedirect() return self.redirectTarget ~= false end

function getters:redirectTarget()
	local target = ask_about('redirect', self)
	return target and shared.new_title(target) or false
end

function getters:contentModel()
	return self.namespace == 0 and 'wikitext' or ask('content_model', self.namespace, self.text)
end
function getters:pageLang()
	return shared.new_language(self.contentModel == 'wikitext' and shared.site().language or 'en')
end

-- Files, protection and categories are in no dump of articles.
function getters:file() return (self.namespace == FILE or self.namespace == MEDIA) and { exists = false } or nil end
function getters:fileExists() return self.file and false end
function getters.categories() return {} end
function getters:protectionLevels() return self.exists and not self.isSpecialPage and { edit = {}, move = {} } or {} end
function getters.cascadingProtection() return { restrictions = {}, sources = {} } end

local function check_self(self, method)
	if type(self) ~= 'table' then error(shared.dot_for_colon('mw.title', 'title', 'title object', method), 3) end
end

function methods:inNamespace(namespace)
	check_self(self, 'inNamespace')
	return self.namespace == namespace_number('inNamespace', 1, namespace)
end

function methods:inNamespaces(...)
	check_self(self, 'inNamespaces')
	local namespaces = { ... }
	for index = 1, select('#', ...) do
		if self.namespace == namespace_number('inNamespaces', index, namespaces[index]) then return true end
	end
	return false
end

function methods:hasSubjectNamespace(namespace)
	check_self(self, 'hasSubjectNamespace')
	return namespace_of(self).subject == namespace_number('hasSubjectNamespace', 1, namespace)
end

function methods:isSubpageOf(other)
	check_self(self, 'isSubpageOf')
	check_type('isSubpageOf', 1, other, 'table')
	if self.interwiki ~= other.interwiki or self.namespace ~= other.namespace then return false end
	return string.sub(self.text, 1, #other.text + 1) == other.text .. '/'
end

function methods:subPageTitle(name)
	check_self(self, 'subpageTitle')
	check_type('subpageTitle', 1, name, 'string')
	return shared.make_title(self.namespace, self.text .. '/' .. name)
end

function methods:getContent()
	check_self(self, 'getContent')
	return self.content or nil
end

function methods:partialUrl()
	check_self(self, 'partialUrl')
	return self.thePartialUrl
end

local SCHEMES = { http = 'http:', https = 'https:', canonical = 'https:', relative = '' }

for _, kind in ipairs { 'local', 'full', 'canonical' } do
	local name = kind .. 'Url'
	methods[name] = function(self, query, scheme)
		check_self(self, name)
		if type(query) ~= 'string' and type(query) ~= 'table' then
			check_type(name, 1, query, 'table or string', true)
		end
		local url = ask('url', kind, self.fullText, shared.page_query(query), false)
		if kind ~= 'full' or scheme == nil then return url end
		if not SCHEMES[scheme] then check_type(name, 2, scheme, "'http', 'https', 'relative', or 'canonical'") end
		return url and (string.gsub(url, '^//', SCHEMES[scheme] .. '//'))
	end
end
