-- The methods of a language that divide a number of seconds into units.
local core = ...
local shared, ask, globals = core.shared, core.ask, core.globals
local check_type = shared.check_type

local YEAR = 31556952 -- seconds, on average
local UNITS = {
	{ 'millennia', 1000 * YEAR },
	{ 'centuries', 100 * YEAR },
	{ 'decades', 10 * YEAR },
	{ 'years', YEAR },
	{ 'months', YEAR / 12 },
	{ 'days', 86400 },
	{ 'hours', 3600 },
	{ 'minutes', 60 },
	{ 'seconds', 1 },
}
local USUAL_UNITS = shared.set_of 'millennia centuries decades years days hours minutes seconds'

-- How many of each unit, largest first. The smallest unit is listed even with 0 if no other is.
local function intervals(caller, seconds, chosen)
	check_type(caller, 1, seconds, 'number')
	check_type(caller, 2, chosen, 'table', true)
	local wanted, found, smallest = {}, {}, nil
	for _, unit in globals.pairs(chosen or {}) do
		wanted[unit] = true
	end
	for _, unit in ipairs(UNITS) do
		if (next(wanted) and wanted or USUAL_UNITS)[unit[1]] then
			smallest = { unit = unit[1], count = math.floor(seconds / unit[2]) }
			if smallest.count > 0 then
				found[#found + 1], seconds = smallest, seconds - smallest.count * unit[2]
			end
		end
	end
	return found[1] and found or { smallest }
end

function shared.duration_intervals(_, seconds, chosen)
	local counts = {}
	for _, interval in ipairs(intervals('getDurationIntervals', seconds, chosen)) do
		counts[interval.unit] = interval.count
	end
	return counts
end

function shared.format_duration(language, seconds, chosen)
	local texts = {}
	for index, interval in ipairs(intervals('formatDuration', seconds, chosen)) do
		texts[index] = ask('duration', language.code, interval.unit, interval.count)
	end
	return shared.list_to_text(texts, language.comma, language.conjunction)
end
