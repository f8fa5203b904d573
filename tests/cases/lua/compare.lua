-- Runs the cases of one file, and gives a line for each. The globals are for the cases to use.

function names(object)
	local list = {}
	for name in pairs(object) do
		list[#list + 1] = name
	end
	table.sort(list)
	return table.concat(list, ' ')
end

-- For where the wording of the error is no matter.
function fails(...) return not pcall(...) end

function collect(...)
	local list = {}
	for value in ... do
		list[#list + 1] = value
	end
	return list
end

local function reading(wanted)
	return function(object)
		if not object then return object end
		local values = { tostring(object) }
		for name in wanted:gmatch('%S+') do
			values[name] = object[name]
		end
		return values
	end
end

parts =
	reading 'protocol user password host port path query fragment userInfo hostPort authority queryString relativePath'
fields = reading [[
	namespace nsText subjectNsText talkNsText text prefixedText fullText fragment interwiki rootText baseText subpageText
	isSubpage isExternal isLocal isContentPage isSpecialPage isTalkPage canTalk exists isRedirect redirectTarget content
	contentModel file fileExists rootPageTitle basePageTitle talkPageTitle subjectPageTitle protectionLevels
]]

local function show(value)
	if type(value) ~= 'table' or tostring(value) ~= 'table' then
		return type(value):sub(1, 1) .. ':' .. tostring(value)
	end
	local members = {}
	for key, item in pairs(value) do
		members[#members + 1] = tostring(key) .. '=' .. show(item)
	end
	table.sort(members)
	return '{' .. table.concat(members, ', ') .. '}'
end

local function outcome(ok, ...) return ok and show { ... } or 'error: ' .. string.gsub(..., '^[^ ]+:%d+: ', '') end

local function escape(character) return ('%%%02X'):format(character:byte()) end

return function(cases)
	return {
		run = function(frame)
			local lines = {}
			for index, case in ipairs(cases) do
				lines[index] = outcome(pcall(case, frame)):gsub('[%z\1-\31%%\127-\255]', escape)
			end
			return table.concat(lines, '\n')
		end,
	}
end
