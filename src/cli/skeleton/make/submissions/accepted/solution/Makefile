count: main.c words.c words.h
	$(CC) -Wall -o count main.c words.c
