-- The name and avatar of each player, and whether they are suspended.
local profiles = {}
for index, player in ipairs(KEYS) do
  profiles[index] = redis.call('HMGET', player, 'name', 'avatar', 'suspended')
end
return profiles
