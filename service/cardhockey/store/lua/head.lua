-- Where a stream ends, without sending the events of its last entry, which can be many.
local entry = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return entry and (entry[1] .. ' ' .. entry[2][2]) or ''
