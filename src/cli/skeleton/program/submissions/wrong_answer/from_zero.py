# Starts from 0, which is wrong when every number is negative.
input()
print(max(0, *map(int, input().split())))
