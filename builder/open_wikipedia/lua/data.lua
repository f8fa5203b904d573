-- The read-only tables of mw.loadData, which are made once and shared by all calls.
local core = ...
local views, type, next, setmetatable, metatable_of = core.views, type, next, setmetatable, debug.getmetatable

local function refuse_change()
	error('table from mw.loadData is read-only', 2)
end

local function following(view, key)
	return next(metatable_of(view).__index, key)
end

local function following_item(view, index)
	local value = view[index + 1]
	if value ~= nil then return index + 1, value end
end

local function all_pairs(view) return following, view, nil end
local function all_items(view) return following_item, view, 0 end

-- The data's own tables come to hold views, so that a look-up runs no Lua code.
local function view_of(data, made)
	if metatable_of(data) then error('data for mw.loadData contains a table with a metatable', 0) end
	local view = setmetatable({}, {
		__index = data, __newindex = refuse_change, __pairs = all_pairs, __ipairs = all_items,
	})
	made[data], views[view] = view, true
	for key, value in next, data do
		local kind, key_kind = type(value), type(key)
		if kind == 'function' or key_kind == 'function' or key_kind == 'table' then
			error('data for mw.loadData contains a function, or a table as a key', 0)
		end
		if kind == 'table' then data[key] = made[value] or view_of(value, made) end
	end
	return view
end

function core.globals.setmetatable(target, ...)
	if views[target] then error('cannot change a protected metatable', 2) end
	return setmetatable(target, ...)
end

function core.read_only(data, name)
	if type(data) ~= 'table' then error(name .. ' returned ' .. type(data) .. ', table expected', 0) end
	return view_of(data, {})
end
