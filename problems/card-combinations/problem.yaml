problem_format_version: 2025-09
name: Card Combinations
uuid: 228b7be6-c7bf-57de-afba-907fc7646e76
source: Adapted from "Party Lamps", IOI 1998
