-- mw.site. A dump holds no statistics, so every count is 0.
local core = ...
local rawset = core.globals.rawset
local shared, ask, copy = core.shared, core.ask, core.copy
local check_type = shared.check_type

shared.namespace_named = shared.cache(function(name) return ask('namespace', name) end)

local function make_namespace(all, facts)
	local namespace = copy(facts)
	namespace.aliases = copy(facts.aliases)
	rawset(all, facts.id, namespace)
	namespace.subject, namespace.talk, namespace.associated = all[facts.subject], all[facts.talk], all[facts.associated]
	return namespace
end

local function find_namespace(all, key)
	if type(key) == 'string' then return all[shared.namespace_named[key]] end
	local facts = shared.site().namespaces[key]
	return facts and make_namespace(all, facts)
end

local function completed(all)
	for _, id in ipairs(shared.site().namespace_ids) do
		local _ = all[id]
	end
	return all
end

local function each_namespace(all) return next, completed(all), nil end
local function numbered_namespaces(all) return ipairs(completed(all)) end

local function namespaces_that(property)
	return function(site)
		local chosen = {}
		for id, namespace in each_namespace(site.namespaces) do
			chosen[id] = namespace[property] and namespace or nil
		end
		return chosen
	end
end

local function category_size(category, which)
	check_type('pagesInCategory', 1, category, 'string')
	check_type('pagesInCategory', 2, which, 'string', true)
	local counts = { all = 0, pages = 0, subcats = 0, files = 0 }
	return which == '*' and counts
		or counts[which or 'all']
		or check_type('pagesInCategory', 2, which, "one of '*', 'all', 'pages', 'subcats', or 'files'")
end

local function counting(name, expected)
	return function(argument)
		check_type(name, 1, argument, expected)
		return 0
	end
end

local interwikis = shared.cache(function() return ask('interwikis') end)

local function interwiki_map(filter)
	check_type('interwikiMap', 1, filter, 'string', true)
	if filter and filter ~= 'local' and filter ~= '!local' then
		error("bad argument #1 to 'interwikiMap' (unknown filter '" .. filter .. "')", 2)
	end
	local map = {}
	for prefix, interwiki in pairs(interwikis.all) do
		if not filter or interwiki.isLocal == (filter == 'local') then map[prefix] = copy(interwiki) end
	end
	return map
end

-- Each of these is made when a module first reads it, and so is each namespace.
local ON_DEMAND = {
	subjectNamespaces = namespaces_that('isSubject'),
	talkNamespaces = namespaces_that('isTalk'),
	contentNamespaces = namespaces_that('isContent'),
	namespaces = function()
		return setmetatable({}, { __index = find_namespace, __pairs = each_namespace, __ipairs = numbered_namespaces })
	end,
	stats = function()
		return {
			pages = 0,
			articles = 0,
			files = 0,
			edits = 0,
			users = 0,
			activeUsers = 0,
			admins = 0,
			pagesInCategory = category_size,
			pagesInNamespace = counting('pagesInNamespace', 'number'),
			usersInGroup = counting('usersInGroup', 'string'),
		}
	end,
}

local function make_field(site, name)
	if ON_DEMAND[name] then rawset(site, name, ON_DEMAND[name](site)) end
	return rawget(site, name)
end

local function each_field(site)
	for name in pairs(ON_DEMAND) do
		local _ = site[name]
	end
	return next, site, nil
end

function core.libraries.site()
	local site = shared.site()
	return setmetatable({
		siteName = site.name,
		server = site.server,
		scriptPath = '/w',
		stylePath = '/w/skins',
		currentVersion = '1.43.0',
		interwikiMap = interwiki_map,
	}, { __index = make_field, __pairs = each_field })
end
