-- mw.hash, and the libraries of Wikipedia's extensions, which have no data here.
local core = ...
local shared, ask, libraries = core.shared, core.ask, core.libraries

local function hash_value(algorithm, text)
	shared.check_type('hashValue', 1, algorithm, 'string')
	shared.check_type('hashValue', 2, text, 'string')
	-- Escaped, since only UTF-8 reaches Python unchanged.
	return ask('hash', algorithm, shared.url_encode(text, 'PATH'))
		or error('Unknown hashing algorithm: ' .. algorithm, 2)
end

local function hash_algorithms() return ask('hash_algorithms') end

function libraries.hash() return { hashValue = hash_value, listAlgorithms = hash_algorithms } end

local function nothing() return nil end
local function no() return false end
local function empty_table() return {} end
local function empty_text() return '' end

local function test_blacklist(action, title)
	shared.check_type('mw.ext.TitleBlacklist.test', 1, action, 'string')
	shared.check_type('mw.ext.TitleBlacklist.test', 2, title, 'string', true)
	return nil
end

local function calculate(expression)
	shared.check_type('mw.ext.ParserFunctions.expr', 1, expression, 'string')
	local result = core.current_frame():callParserFunction('#expr', expression)
	return (result == '' or core.globals.tonumber(result)) and result or error('Expression error', 2)
end

function libraries.ext()
	return {
		ParserFunctions = { expr = calculate },
		TitleBlacklist = { test = test_blacklist },
		FlaggedRevs = { getStabilitySettings = nothing },
		data = { get = no }, -- what Commons answers for a table that it does not have
	}
end

-- A look-up takes any argument: the nil that it is given may be an id that an earlier look-up would have found.
local LOOK_UPS = {
	[nothing] = [[
		getEntity getEntityObject getEntityIdForCurrentPage getEntityIdForTitle getReferencedEntityId resolvePropertyId
		getLabel label getLabelWithLang getLabelByLang getSitelink sitelink
		getDescription description getDescriptionWithLang getDescriptionByLang getPropertyOrder
	]],
	[no] = 'entityExists',
	[empty_table] = 'getBestStatements getAllStatements getBadges',
	[empty_text] = 'renderSnak renderSnaks formatValue formatValues',
}

local wikibase = {}
for answer, names in pairs(LOOK_UPS) do
	for name in pairs(shared.set_of(names)) do
		wikibase[name] = function()
			ask('wikidata')
			return answer()
		end
	end
end

local ENTITY_PAGES = { Q = '', P = 'Property:', L = 'Lexeme:' }

local function entity_prefix(id)
	if type(id) ~= 'string' then return nil end
	id = string.upper(shared.charge_for(id))
	return ENTITY_PAGES[string.match(id, '^(%u)[1-9]%d*$') or string.match(id, '^(L)[1-9]%d*%-[FS][1-9]%d*$')], id
end

function wikibase.isValidEntityId(id) return entity_prefix(id) ~= nil end
function wikibase.getGlobalSiteId() return shared.site().database end
function wikibase.orderProperties(ids) return core.copy(ids) end

function wikibase.getEntityUrl(id)
	if id == nil then return wikibase.getEntityIdForCurrentPage() end
	local prefix, name = entity_prefix(id)
	return prefix and 'https://www.wikidata.org/wiki/' .. prefix .. name
end

local with_functions = shared.lender_of(wikibase)

function libraries.wikibase()
	return with_functions {
		entity = { claimRanks = { RANK_DEPRECATED = 0, RANK_NORMAL = 1, RANK_PREFERRED = 2, RANK_TRUTH = 3 } },
	}
end
