-- mw.html
local core = ...
local pairs, tostring = core.globals.pairs, core.globals.tostring
local methods = {}
local element = { __index = methods, __metatable = false }

local VOID = {}
for name in string.gmatch('area base br col command embed hr img input keygen link meta param source track wbr', '%a+') do
	VOID[name] = true
end
local ESCAPES = { ['<'] = '&lt;', ['>'] = '&gt;', ['&'] = '&amp;', ['"'] = '&quot;' }

local function escape(value)
	return (string.gsub(value, '[<>&"]', ESCAPES))
end

local function create(name, options)
	if name ~= nil and not core.as_string(name, 1, 'mw.html.create'):find('^%w*$') then error('invalid tag name', 2) end
	options = options or {}
	return setmetatable({
		tagName = name ~= '' and name or nil,
		parent = options.parent,
		selfClosing = VOID[name] or options.selfClosing,
		nodes = {}, attributes = {}, styles = {},
	}, element)
end

-- Attributes and styles keep their order. A nil value removes one.
local function set(list, name, value)
	local index = 1
	while list[index] and list[index].name ~= name do index = index + 1 end
	if value == nil then
		table.remove(list, index)
	else
		list[index] = { name = name, val = core.as_string(value, 2, 'attr') and value }
	end
end

local function setter(field)
	return function(self, name, value)
		for key, item in pairs(type(name) == 'table' and name or {}) do set(self[field], key, item) end
		if field == 'attributes' and name == 'style' then
			self.styles = { value }
		elseif type(name) ~= 'table' then
			set(self[field], core.as_string(name, 1, 'attr'), value)
		end
		return self
	end
end
methods.attr, methods.css = setter('attributes'), setter('styles')

function methods:getAttr(name)
	for _, attribute in ipairs(self.attributes) do
		if attribute.name == name then return attribute.val end
	end
	return nil
end

function methods:addClass(class)
	local present = self:getAttr('class')
	return class ~= nil and self:attr('class', present and present .. ' ' .. class or class) or self
end

function methods:cssText(style)
	self.styles[#self.styles + 1] = style
	return self
end

function methods:node(child)
	if child then self.nodes[#self.nodes + 1] = child end
	return self
end

function methods:wikitext(...)
	for index, value in ipairs { ... } do self:node(core.as_string(value, index, 'wikitext')) end
	return self
end

function methods:newline() return self:node('\n') end

function methods:tag(name, options)
	local child = create(name, { parent = self, selfClosing = options and options.selfClosing })
	self:node(child)
	return child
end

function methods:done() return self.parent or self end

function methods:allDone()
	while self.parent do self = self.parent end
	return self
end

local function write(self, pieces)
	if self.tagName then
		pieces[#pieces + 1] = '<' .. self.tagName
		for _, attribute in ipairs(self.attributes) do
			pieces[#pieces + 1] = ' ' .. attribute.name .. '="' .. escape(attribute.val) .. '"'
		end
		for index, style in ipairs(self.styles) do
			style = type(style) == 'table' and style.name .. ':' .. style.val or style
			pieces[#pieces + 1] = (index == 1 and ' style="' or ';') .. escape(style) .. (index == #self.styles and '"' or '')
		end
		pieces[#pieces + 1] = self.selfClosing and ' />' or '>'
		if self.selfClosing then return end
	end
	for _, node in ipairs(self.nodes) do
		if debug.getmetatable(node) == element then write(node, pieces) else pieces[#pieces + 1] = tostring(node) end
	end
	if self.tagName then pieces[#pieces + 1] = '</' .. self.tagName .. '>' end
end

function element.__tostring(self)
	local pieces = {}
	write(self, pieces)
	return table.concat(pieces)
end

function core.libraries.html() return { create = create } end
