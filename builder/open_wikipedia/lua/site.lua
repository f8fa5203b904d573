-- mw.site, mw.message and mw.hash, and the libraries of other services, which here know nothing.
local core = ...
local ask, libraries = core.ask, core.libraries

local facts
function core.site()
	facts = facts or ask('site')
	return facts
end

function core.has_subpages(namespace)
	return namespace > 0 and namespace ~= 6 and namespace ~= 14
end

local function zero() return 0 end
local function nothing() return nil end
local function no() return false end
local function empty() return {} end

function libraries.site()
	local site = core.site()
	local all, subjects, talks = {}, {}, {}
	for id, name in pairs(site.namespaces) do
		local is_talk = id > 0 and id % 2 == 1
		all[id] = {
			id = id, name = name, displayName = name, canonicalName = site.canonical_names[id] or name, aliases = {},
			hasSubpages = core.has_subpages(id), isContent = id == 0, isTalk = is_talk, isSubject = not is_talk,
			isCapitalized = true, isIncludable = true, isMovable = id >= 0,
		}
		local group = is_talk and talks or subjects
		group[id] = all[id]
	end
	for id, namespace in pairs(all) do
		namespace.subject = namespace.isTalk and all[id - 1] or namespace
		namespace.talk = id >= 0 and (namespace.isTalk and namespace or all[id + 1]) or nil
		namespace.associated = namespace.isTalk and namespace.subject or namespace.talk
	end
	setmetatable(all, { __index = function(_, name)
		return type(name) == 'string' and rawget(all, ask('namespace', name) or false) or nil
	end })
	return {
		siteName = site.name, server = site.server, scriptPath = '/w', stylePath = '/w/skins', currentVersion = '',
		namespaces = all, subjectNamespaces = subjects, talkNamespaces = talks, contentNamespaces = { [0] = all[0] },
		interwikiMap = empty,
		stats = { pagesInCategory = zero, pagesInNamespace = zero, usersInGroup = zero },
	}
end

-- The interface's messages are in no dump of articles. A module's own messages work.
local function message(text, ...)
	local self, values = {}, {}
	function self:params(first, ...)
		for _, value in ipairs(type(first) == 'table' and first or { first, ... }) do values[#values + 1] = value end
		return self
	end
	function self:plain()
		return text and text:gsub('%$(%d+)', function(number) return values[tonumber(number)] end) or '\2'
	end
	function self:inLanguage() return self end
	function self.exists() return text ~= nil end
	function self.isBlank() return text == nil end
	self.rawParams, self.numParams, self.useDatabase, self.isDisabled = self.params, self.params, self.inLanguage, self.isBlank
	return setmetatable(self, { __tostring = self.plain }):params(...)
end

function libraries.message()
	local function named(key, ...) return message(core.site().messages[key], ...) end
	return {
		new = named, newFallbackSequence = named, newRawMessage = message,
		rawParam = function(value) return value end,
		numParam = function(number) return libraries.language().getContentLanguage():formatNum(number) end,
		getDefaultLanguage = libraries.language().getContentLanguage,
	}
end

function libraries.hash()
	return { hashValue = function(algorithm, text) return ask('hash', algorithm, text) end }
end

function libraries.wikibase()
	ask('wikidata')
	local answers = { getBestStatements = empty, getAllStatements = empty, entityExists = no }
	function answers.isValidEntityId(id) return id:find('^[QPL][1-9]%d*$') ~= nil end
	return setmetatable(answers, { __index = function() return nothing end })
end

function libraries.ext()
	return { data = { get = no } }
end
