-- mw.title
local core = ...
local ask = core.ask
local library, getters, methods = {}, {}, {}
local title = { __metatable = false }

function title.__index(self, name)
	if getters[name] then return getters[name](self) end
	return methods[name]
end

function library.compare(a, b)
	if a.namespace ~= b.namespace then return a.namespace < b.namespace and -1 or 1 end
	return a.text == b.text and 0 or a.text < b.text and -1 or 1
end

function library.equals(a, b) return library.compare(a, b) == 0 end
title.__eq = library.equals
function title.__lt(a, b) return library.compare(a, b) < 0 end
function title.__tostring(self) return self.prefixedText end

local function object(fields, fragment)
	if not fields then return nil end
	fields.fragment, fields.interwiki = fragment or '', ''
	return setmetatable(fields, title)
end

local function namespace_number(namespace)
	return tonumber(namespace or 0) or ask('namespace', namespace) or error('unrecognized namespace name', 3)
end

function library.new(text, namespace)
	if type(text) == 'number' then return nil end
	return object(ask('title', core.as_string(text, 1, 'title.new'), namespace_number(namespace)), text:match('#(.*)'))
end

function library.makeTitle(namespace, text, fragment)
	local name = core.site().namespaces[namespace_number(namespace)]
	return name and object(ask('title', name .. ':' .. text, 0), fragment)
end

function library.getCurrentTitle()
	core.depends_on_page = true
	return object(ask('current_title'))
end

local function steps(self)
	local list = {}
	for step in self.text:gmatch(core.has_subpages(self.namespace) and '[^/]+' or '.+') do list[#list + 1] = step end
	return list
end

function getters:nsText() return core.site().namespaces[self.namespace] or '' end
function getters:prefixedText() return self.namespace == 0 and self.text or self.nsText .. ':' .. self.text end
function getters:fullText() return self.prefixedText .. (self.fragment ~= '' and '#' .. self.fragment or '') end
function getters:rootText() return steps(self)[1] end
function getters:subpageText() return table.remove(steps(self)) end
function getters:isSubpage() return #steps(self) > 1 end
function getters:baseText() return self.isSubpage and self.text:match('^(.*)/') or self.text end
function getters:rootPageTitle() return library.makeTitle(self.namespace, self.rootText) end
function getters:basePageTitle() return library.makeTitle(self.namespace, self.baseText) end
function getters:isTalkPage() return self.namespace > 0 and self.namespace % 2 == 1 end
function getters:subjectPageTitle() return library.makeTitle(self.namespace - (self.isTalkPage and 1 or 0), self.text) end
function getters:talkPageTitle() return library.makeTitle(self.namespace + (self.isTalkPage and 0 or 1), self.text) end
function getters:subjectNsText() return self.subjectPageTitle.nsText end
function getters:talkNsText() return self.talkPageTitle.nsText end
function getters:canTalk() return self.namespace >= 0 end
function getters:isContentPage() return self.namespace == 0 end
function getters:isSpecialPage() return self.namespace == -1 end
function getters:exists() return ask('exists', self.namespace, self.text) end
function getters:id() return self.exists and 1 or 0 end
function getters:contentModel() return self.namespace == 828 and 'Scribunto' or 'wikitext' end
function getters:content() return self:getContent() end
function getters:isRedirect() return ask('redirect', self.prefixedText) ~= nil end
function getters:redirectTarget() return self.isRedirect and library.new(ask('redirect', self.prefixedText)) end
function getters:file() return (self.namespace == 6 or self.namespace == -2) and { exists = false } or nil end
function getters:pageLang() return core.libraries.language().getContentLanguage() end
function getters.fileExists() return false end
function getters.isExternal() return false end
function getters.isLocal() return true end
function getters.protectionLevels() return {} end
function getters.categories() return {} end
function getters.cascadingProtection() return { restrictions = {}, sources = {} } end

function methods:getContent() return ask('content', self.prefixedText) end
function methods:subPageTitle(name) return library.makeTitle(self.namespace, self.text .. '/' .. name) end
function methods:partialUrl() return core.url_encode(self.text, 'WIKI') end
function methods:inNamespace(namespace) return self.namespace == namespace_number(namespace) end
function methods:hasSubjectNamespace(namespace) return self.subjectPageTitle:inNamespace(namespace) end

function methods:isSubpageOf(other)
	return self.namespace == other.namespace and self.text:sub(1, #other.text + 1) == other.text .. '/'
end

function methods:inNamespaces(...)
	for _, namespace in ipairs { ... } do
		if self:inNamespace(namespace) then return true end
	end
	return false
end

for _, kind in ipairs { 'localUrl', 'fullUrl', 'canonicalUrl' } do
	methods[kind] = function(self, query) return core.page_url(kind, self.prefixedText, query) end
end

function core.libraries.title() return core.copy(library) end
