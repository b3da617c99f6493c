# To use the monitor in your own program, take prefix_monitor.c, prefix_monitor.h and tokawatch_kernels.h.

# For another processor than this one, set CFLAGS. Never add -ffast-math: missing values are NaN.
CFLAGS ?= -O3 -march=native
RULES = -std=c99 -Wall -Wextra -Werror -ffp-contract=off -fno-math-errno -fno-trapping-math

predictor: table_main.c prefix_monitor.o
	$(CC) $(RULES) $(CFLAGS) $(LDFLAGS) -o $@ table_main.c prefix_monitor.o -lm

check: checker
	./checker < vectors.txt

checker: check_main.c prefix_monitor.o
	$(CC) $(RULES) $(CFLAGS) $(LDFLAGS) -o $@ check_main.c prefix_monitor.o -lm

prefix_monitor.o: prefix_monitor.c prefix_monitor.h tokawatch_kernels.h
	$(CC) $(RULES) $(CFLAGS) -c prefix_monitor.c

clean:
	rm -f predictor checker prefix_monitor.o

.PHONY: check clean
