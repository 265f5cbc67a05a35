problem_format_version: 2025-09
name: Card Flip
uuid: db4d5cc2-55de-58a0-9a8e-3d3cd46b1282
source: Adapted from "Flip It!", ICPC East Central North America 2010
