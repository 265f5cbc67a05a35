/* Stands in for the headers of Windows and DOS compilers: what console programs use of them. */
#ifndef JUDGE_WINDOWS_H
#define JUDGE_WINDOWS_H
#include <stdio.h>
#include <stdlib.h>

typedef char _TCHAR, TCHAR;
#define _T(text) text
#define _tmain main
#define TRUE 1
#define FALSE 0

#define getch getchar
#define getche getchar
#define _getch getchar
#define _getche getchar
#define kbhit() 1
#define _kbhit() 1

/* There is no screen to clear or colour, and nobody to wait for. */
#define clrscr() ((void)0)
#define gotoxy(x, y) ((void)0)
#define textcolor(colour) ((void)0)
#define Sleep(milliseconds) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleTextAttribute(console, attribute) ((void)0)
#endif
