-- Writes an element of mw.html as text.
local core = ...
local shared, ustring, globals = core.shared, core.ustring, core.globals
local charge_for, type, find, gsub, concat = shared.charge_for, type, string.find, string.gsub, table.concat

local ESCAPES = { ['<'] = '&lt;', ['>'] = '&gt;', ['&'] = '&amp;', ['"'] = '&quot;' }
local NOT_IN_CSS = '[^ -9<-\127]'

local function css_escape(character) return ('\\%X '):format(ustring.codepoint(character)) end

local in_css = shared.cache(function(value)
	value = charge_for(value .. '')
	return find(value, NOT_IN_CSS) and ustring.gsub(value, NOT_IN_CSS, css_escape) or value
end)

local quoted = shared.cache(function(value) return '="' .. gsub(charge_for(value .. ''), '[<>&"]', ESCAPES) .. '"' end)

local function opening(self, name)
	local text, attributes, styles = '<' .. name, self.attributes, self.styles
	for index = 1, #attributes do
		local entry = attributes[index]
		text = text .. ' ' .. entry.name .. quoted[entry.val]
	end
	if styles[1] == nil then return text end
	local rules = {}
	for index = 1, #styles do
		local style = styles[index]
		rules[index] = type(style) == 'table' and in_css[style.name] .. ':' .. in_css[style.val] or style
	end
	return text .. ' style' .. quoted[concat(rules, ';')]
end

function shared.build_html(self, pieces)
	local name, nodes = self.tagName, self.nodes
	if name then
		pieces[#pieces + 1] = opening(self, name) .. (self.selfClosing and ' />' or '>')
		if self.selfClosing then return end
	end
	for index = 1, #nodes do
		local child = nodes[index]
		local kind = type(child)
		if kind == 'table' then
			child:_build(pieces)
		elseif child then
			pieces[#pieces + 1] = kind == 'string' and child or globals.tostring(child)
		end
	end
	if name then pieces[#pieces + 1] = '</' .. name .. '>' end
end

function shared.html_to_string(self)
	local pieces = {}
	self:_build(pieces)
	return charge_for(concat(pieces))
end
