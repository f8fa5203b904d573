-- mw.html. Modules read an element's fields and extend its methods, so both have the names that MediaWiki gives them.
local core = ...
local shared, globals = core.shared, core.globals
local bad_type, check_type, charge_for = shared.bad_type, shared.check_type, shared.charge_for
local type, setmetatable, metatable_of = type, setmetatable, globals.getmetatable
local find, remove = string.find, core.standard.table.remove

local VOID = shared.set_of 'area base br col command embed hr img input keygen link meta param source track wbr'
local SCALAR, OPTIONAL_SCALAR = shared.set_of 'string number', shared.set_of 'string number nil'
local NO_CHILDREN = "self-closing tags can't have child nodes"

local is_tag_name = shared.cache(function(name) return find(charge_for(name), '^%w*$') end)
local is_attribute_name = shared.cache(function(name) return find(charge_for(name), '^[%a_:][%w_.:-]*$') end)

local function new_element(metatable, name, parent, self_closing)
	if name and not is_tag_name[name] then error(("invalid tag name '%s'"):format(name), 3) end
	return setmetatable({
		tagName = name ~= '' and name or nil,
		parent = parent,
		selfClosing = VOID[name] or self_closing or false,
		nodes = {},
		attributes = {},
		styles = {},
	}, metatable)
end

local function node(self, child)
	if self.selfClosing then error(NO_CHILDREN, 2) end
	if child then self.nodes[#self.nodes + 1] = child end
	return self
end

local function wikitext(self, first, second, ...)
	if second == nil and SCALAR[type(first)] then return node(self, first) end
	for index, text in ipairs { first, second, ... } do
		if not SCALAR[type(text)] then error(bad_type('wikitext', index, 'string or number', text), 2) end
		node(self, text)
	end
	return self
end

local function newline(self) return self:wikitext('\n') end

local function tag(self, name, options)
	if type(name) ~= 'string' then check_type('tag', 1, name, 'string') end
	if options ~= nil then check_type('tag', 2, options, 'table') end
	local child = new_element(metatable_of(self), name, self, options and options.selfClosing)
	self:node(child)
	return child
end

local function done(self) return self.parent or self end

local function all_done(self)
	while self.parent do
		self = self.parent
	end
	return self
end

local function entry_named(list, name)
	for index = 1, #list do
		local entry = list[index]
		if type(entry) == 'table' and entry.name == name then return entry, index end
	end
end

-- Attributes and styles keep their order. A nil value removes one.
local function set(list, name, value)
	local entry, index = entry_named(list, name)
	if value == nil then
		if entry then remove(list, index) end
	elseif entry then
		entry.val = value
	else
		list[#list + 1] = { name = name, val = value }
	end
end

local function set_each(self, method, values)
	for name, value in globals.pairs(values) do
		self[method](self, name, value)
	end
end

local function set_all(self, method, values, extra, rule)
	if extra ~= nil then
		error("bad argument #2 to '" .. method .. "' (if argument #1 is a table, argument #2 must be left empty)", 3)
	end
	if not globals.pcall(set_each, self, method, values) then
		error("bad argument #1 to '" .. method .. "' (table keys " .. rule .. ' must be strings or numbers)', 3)
	end
	return self
end

local function attr(self, name, value)
	if type(name) ~= 'string' then
		if type(name) ~= 'table' then check_type('attr', 1, name, 'string') end
		return (set_all(self, 'attr', name, value, 'must be strings, and values'))
	end
	if not OPTIONAL_SCALAR[type(value)] then error(bad_type('attr', 2, 'string, number or nil', value), 2) end
	if name == 'style' then
		self.styles = { value }
	elseif is_attribute_name[name] then
		set(self.attributes, name, value)
	else
		error(("bad argument #1 to 'attr' (invalid attribute name '%s')"):format(name), 2)
	end
	return self
end

local function get_attr(self, name)
	check_type('getAttr', 1, name, 'string')
	local entry = entry_named(self.attributes, name)
	return entry and entry.val
end

local function add_class(self, class)
	if class == nil then return self end
	if not SCALAR[type(class)] then error(bad_type('addClass', 1, 'string, number or nil', class), 2) end
	local attributes = self.attributes
	local entry = entry_named(attributes, 'class')
	if entry then
		entry.val = entry.val .. ' ' .. class
	else
		attributes[#attributes + 1] = { name = 'class', val = class }
	end
	return self
end

local function css(self, name, value)
	if type(name) == 'table' then return (set_all(self, 'css', name, value, 'and values')) end
	if not SCALAR[type(name)] then error(bad_type('css', 1, 'string or number', name), 2) end
	if not OPTIONAL_SCALAR[type(value)] then error(bad_type('css', 2, 'string, number or nil', value), 2) end
	set(self.styles, name, value)
	return self
end

local function css_text(self, style)
	if not OPTIONAL_SCALAR[type(style)] then error(bad_type('cssText', 1, 'string, number or nil', style), 2) end
	self.styles[#self.styles + 1] = style
	return self
end

function core.libraries.html()
	local metatable = {
		__tostring = shared.html_to_string,
		__index = {
			node = node,
			wikitext = wikitext,
			newline = newline,
			tag = tag,
			done = done,
			allDone = all_done,
			attr = attr,
			getAttr = get_attr,
			addClass = add_class,
			css = css,
			cssText = css_text,
			_build = shared.build_html,
		},
	}
	return {
		create = function(name, options)
			check_type('mw.html.create', 1, name, 'string', true)
			check_type('mw.html.create', 2, options, 'table', true)
			return (new_element(metatable, name, options and options.parent, options and options.selfClosing))
		end,
	}
end
