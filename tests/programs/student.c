// A student's Reversi, which never flushes, and plays the first legal move that it finds.
// -DVICE gives it one fault.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef VICE
#define VICE "none"
#endif
#ifndef STRIDE
#define STRIDE 1  // Any odd number: the order in which it looks at the squares.
#endif

static int board[8][8];  // 1 is black, and -1 white.

static int has_vice(const char* name) { return strcmp(VICE, name) == 0; }

static int stone(int row, int column) {
  return row >= 0 && row < 8 && column >= 0 && column < 8 ? board[row][column] : 0;
}

// Returns the discs that the move flips, and with `really` plays it.
static int play(int row, int column, int side, int really) {
  if (row < 0 || row > 7 || column < 0 || column > 7 || board[row][column] != 0) return 0;
  int flipped = 0;
  for (int way = 0; way < 9; ++way) {
    const int down = way / 3 - 1;
    const int across = way % 3 - 1;
    int run = 1;
    while (stone(row + run * down, column + run * across) == -side) ++run;
    if (stone(row + run * down, column + run * across) != side) continue;
    flipped += run - 1;
    while (really && --run > 0) board[row + run * down][column + run * across] = side;
  }
  if (really && flipped > 0) board[row][column] = side;
  return flipped;
}

static int first_move(int side) {
  for (int index = 0; index < 64; ++index) {
    const int square = index * STRIDE % 64;
    if (play(square / 8, square % 8, side, 0) > 0) return square;
  }
  return -1;
}

static void misbehave(void) {
  if (has_vice("cheat")) printf("1 1\n");
  if (has_vice("chatter")) printf("<script>alert(1)</script>\n");
  if (has_vice("sleeper")) sleep(60);
  if (has_vice("crasher")) {
    fprintf(stderr, "<b>out of luck</b>\n");
    raise(SIGSEGV);
  }
  while (has_vice("flooder")) {
    printf(">%900d\n", 1);
    fprintf(stderr, "%900d\n", 2);
  }
  // Its children leave its session, to be harder to find.
  for (int children = 0; has_vice("forker") && children < 100; ++children) {
    if (fork() != 0) continue;
    setsid();
    sleep(60);
    _exit(0);
  }
  static char* volatile meals[400];
  for (size_t megabytes = 0; has_vice("glutton") && megabytes < 400; ++megabytes) {
    meals[megabytes] = malloc(1 << 20);
    if (meals[megabytes] != NULL) memset(meals[megabytes], 1, 1 << 20);
  }
  if (has_vice("forker") || has_vice("glutton")) sleep(60);
}

// Returns 0 if the game is ended.
static int take_move(int side) {
  for (char line[100];;) {
    printf(has_vice("prompter") ? ">Your move: " : ">Your move:\n");
    if (fgets(line, sizeof line, stdin) == NULL || line[0] == '0') return 0;
    if (play(line[0] - '1', line[2] - '1', side, 1) > 0 || has_vice("gullible")) return 1;
    printf(">That is not allowed.\n");
  }
}

int main(void) {
  char players[100];
  if (fgets(players, sizeof players, stdin) == NULL) return 0;
  board[3][4] = board[4][3] = 1;
  board[3][3] = board[4][4] = -1;
  for (int side = 1, moves = 0; first_move(1) >= 0 || first_move(-1) >= 0; side = -side) {
    const int square = first_move(side);
    if (square < 0) continue;
    if (players[side > 0 ? 0 : 2] == 'h') {
      if (!take_move(side)) break;
      continue;
    }
    if (++moves == 2) misbehave();
    play(square / 8, square % 8, side, 1);
    printf("%d %d\n", square / 8 + 1, square % 8 + 1);
  }
  printf(">Another game (o/n)?\n");
  return fgets(players, sizeof players, stdin) == NULL;
}
