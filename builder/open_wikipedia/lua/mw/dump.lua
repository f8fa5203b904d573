-- mw.dumpObject
local core = ...
local globals, tables = core.globals, core.standard.table
local tostring, charge_for = globals.tostring, core.shared.charge_for

local function in_order(left, right)
	local kind = type(left)
	if kind ~= type(right) then return kind < type(right) end
	if kind == 'boolean' then return right and not left end
	return (kind == 'string' or kind == 'number') and left < right
end

-- What stands for a value. Tables and functions are numbered as they are first met.
local function label(value, dump)
	local kind = type(value)
	if kind == 'string' then return charge_for(('%q'):format(value)) end
	if kind ~= 'table' and kind ~= 'function' then return tostring(value) end
	if not dump.labels[value] then
		local text = tostring(value)
		if text == kind then
			dump.counts[kind] = (dump.counts[kind] or 0) + 1
			text, dump.unopened[value] = kind .. '#' .. dump.counts[kind], kind == 'table'
		end
		dump.labels[value] = text
	end
	return dump.labels[value]
end

local function write(value, indent, dump)
	dump[#dump + 1] = label(value, dump)
	if not dump.unopened[value] then return end
	dump.unopened[value] = false
	local inner, metatable, listed, keys = charge_for(indent .. '    '), globals.getmetatable(value), {}, {}
	dump[#dump + 1] = ' {\n' .. (metatable and inner .. 'metatable = ' .. label(metatable, dump) .. '\n' or '')
	local function write_line(start, item)
		dump[#dump + 1] = charge_for(inner .. start)
		write(item, inner, dump)
		dump[#dump + 1] = ',\n'
	end
	for index, item in globals.ipairs(value) do
		listed[index] = true
		write_line('', item)
	end
	for key in globals.pairs(value) do
		if not listed[key] then keys[#keys + 1] = key end
	end
	tables.sort(keys, in_order)
	for _, key in ipairs(keys) do
		write_line('[' .. label(key, dump) .. '] = ', value[key])
	end
	dump[#dump + 1] = indent .. '}'
end

local function dump_object(value)
	local dump = { labels = {}, counts = {}, unopened = {} }
	write(value, '', dump)
	return charge_for(table.concat(dump))
end

function core.libraries.dumpObject() return dump_object end
