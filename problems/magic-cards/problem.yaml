problem_format_version: 2025-09
name: Magic Cards
uuid: a9d17838-b3d4-5841-9d5e-1ab554357a98
source: Adapted from "Magic Trick", Google Code Jam 2014
