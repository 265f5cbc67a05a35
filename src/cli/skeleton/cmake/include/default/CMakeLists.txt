# Each file in include/default/ is laid over the student's project.
cmake_minimum_required(VERSION 3.13)
project(count C)
add_executable(count main.c words.c)
