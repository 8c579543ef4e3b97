-- Cycles through one prepared request for each line of a file: wrk … -- METHOD PATH FILE.
-- A GET goes through the same loop without a body, so that wrk works as hard for either.
local requests, at = {}, 0

function init(args)
  for line in io.lines(args[3]) do
    local body = args[1] == "POST" and line:sub(1, 81) or nil
    table.insert(requests, wrk.format(args[1], args[2], nil, body))
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("result %d %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
