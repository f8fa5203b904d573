-- mw.title. An object is an empty table in front of a record, which is kept from page to page and which no module sees.
local core = ...
local rawset = core.globals.rawset
local shared, ask = core.shared, core.ask
local check_type, namespace_number, getters = shared.check_type, shared.namespace_number, shared.title_getters
local setmetatable, type = setmetatable, type

local MOST_TITLES = 10000

local function equals(left, right)
	return left.interwiki == right.interwiki and left.namespace == right.namespace and left.text == right.text
end

local function compare(left, right)
	for _, name in ipairs { 'interwiki', 'namespace', 'text' } do
		if left[name] ~= right[name] then return left[name] < right[name] and -1 or 1 end
	end
	return 0
end

local function is_less(left, right) return compare(left, right) < 0 end
local function to_string(title) return title.prefixedText end

local FIELDS = shared.set_of [[
	interwiki namespace text fragment nsText isExternal isLocal isSpecialPage isContentPage isTalkPage canTalk
	subjectNsText talkNsText
]]
for name in pairs(getters) do
	FIELDS[name] = true
end
for name in pairs(shared.title_methods) do
	FIELDS[name] = true
end
local UNLISTED = shared.set_of 'content categories pageLang' -- by `pairs`

local function each_field(title)
	local all = core.copy(title)
	for name in pairs(FIELDS) do
		if not UNLISTED[name] then all[name] = title[name] end
	end
	return next, all, nil
end

local function tidy_fragment(text)
	shared.check_index('fragment', text, 'string')
	return (string.gsub(string.gsub(shared.charge_for(text), '[%s_]+', ' '), ' $', ''))
end

local function new_object(record)
	if not record then return nil end
	local known -- what has been worked out for this object, and its fragment once that is changed
	local function read(title, name)
		local value = known and known[name]
		if value == nil then value = record[name] end
		if value == nil and getters[name] then
			value, known = getters[name](title), known or {}
			known[name] = value
		end
		return value
	end
	local function write(title, name, value)
		if name == 'fragment' then
			known = { fragment = tidy_fragment(value) }
		elseif FIELDS[name] then
			error("index '" .. name .. "' is read only", 2)
		else
			rawset(title, name, value)
		end
	end
	return setmetatable({}, {
		__index = read,
		__newindex = write,
		__eq = equals,
		__lt = is_less,
		__tostring = to_string,
		__pairs = each_field,
	})
end

local behind = {} -- for each namespace, the metatable of its records

local function in_namespace(id)
	behind[id] = behind[id] or { __index = shared.namespace_fields(id, false) }
	return behind[id]
end

local function record_of(text, default)
	local record = ask('title', text, default)
	if not record then return nil end
	if record.interwiki then return setmetatable(record, { __index = shared.namespace_fields(0, true) }) end
	return setmetatable(record, in_namespace(record.namespace))
end

local records = shared.cache(function(key)
	local default, text = string.match(key, '^(.-) (.*)')
	return record_of(text, tonumber(default))
end, MOST_TITLES)

local function read_name(text, default) return records[(default == 0 and '0 ' or default .. ' ') .. text] end

function shared.new_title(text) return new_object(read_name(text, 0)) end

local function make_title(namespace, text, fragment, interwiki)
	namespace = namespace_number('makeTitle', 1, namespace)
	check_type('makeTitle', 2, text, 'string')
	check_type('makeTitle', 3, fragment, 'string', true)
	check_type('makeTitle', 4, interwiki, 'string', true)
	if namespace ~= 0 then text = shared.site().namespaces[namespace].name .. ':' .. text end
	if interwiki and interwiki ~= '' then text = interwiki .. ':' .. text end
	return new_object(read_name(fragment and fragment ~= '' and text .. '#' .. fragment or text, 0))
end
shared.make_title = make_title

-- The current page's name and id are asked for only when they are read, so that other results hold on any page.
local current_page = {
	__index = function(record, name)
		if name ~= 'text' and name ~= 'id' then return in_namespace(record.namespace).__index[name] end
		record[name] = ask('current_' .. name)
		return record[name]
	end,
}

local function current_record()
	local record = { namespace = ask('current_namespace'), fragment = '', exists = true, redirectTarget = false }
	return setmetatable(record, current_page)
end

local function new(text, namespace)
	if type(text) == 'string' then
		return new_object(read_name(text, namespace == nil and 0 or namespace_number('title.new', 2, namespace)))
	end
	if type(text) ~= 'number' then check_type('title.new', 1, text, 'number or string') end
	return new_object(text > 0 and text == ask('current_id') and current_record())
end

-- Newer than MediaWiki 1.43. Whether a page exists is looked up only when a module reads it.
local function new_batch(names, namespace)
	check_type('newBatch', 1, names, 'table')
	local batch = {}
	function batch.lookupExistence() return batch end
	function batch.getTitles()
		local titles = {}
		for index, name in core.globals.ipairs(names) do
			titles[index] = new(name, namespace)
		end
		return titles
	end
	return batch
end

function core.libraries.title()
	local current
	local function current_title()
		current = current or current_record()
		return new_object(current)
	end
	return {
		new = new,
		newBatch = new_batch,
		makeTitle = make_title,
		getCurrentTitle = current_title,
		equals = equals,
		compare = compare,
	}
end
