package sudosat_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
)

func ExampleSolveJigsaw() {
	entry, err := grid.NewReader(strings.NewReader(`
		1 0 0 3
		0 0 2 0
		4 0 0 0
		0 3 0 0
		a a a b
		a b b b
		c c d d
		c c d d`)).Next()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sudosat.SolveJigsaw(context.Background(), entry.Puzzle, sudosat.Options{Solver: "gophersat"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", grid.AppendGrid(nil, result.Solution, entry.Form))
	// Output:
	// 1 2 4 3
	// 3 4 2 1
	// 4 1 3 2
	// 2 3 1 4
}

// unsolvableJigsaw has no clash, and preprocessing cannot refute it.
const unsolvableJigsaw = "......24...7..2..........2.............4...74.... aaabbbbaaaabbcdddeebcddddeecfffheecffhheccffhhhhc"

func TestSolveJigsawWithEverySolver(t *testing.T) {
	for _, solver := range []string{"gini", "gini-fresh", "gophersat", "backtrack", "backtrack-general", "textbook", "auto"} {
		for puzzle, want := range map[string]string{gridtest.Example2: gridtest.Example2Solution, unsolvableJigsaw: ""} {
			result, err := sudosat.SolveJigsaw(t.Context(), gridtest.Parse(t, puzzle), sudosat.Options{Solver: solver})
			if err != nil || !slices.Equal(result.Solution, gridtest.Digits(want)) {
				t.Errorf("%s on %s: %v, %v", solver, puzzle, result.Solution, err)
			}
		}
	}
}

func TestSolveJigsawCatchesLiars(t *testing.T) {
	for liar, puzzles := range map[sat.Backend][]string{
		sattest.AlwaysNo: {gridtest.Example1},
		sattest.AllTrue:  {gridtest.Example1, unsolvableJigsaw},
		sattest.AllFalse: {gridtest.Example1, unsolvableJigsaw},
	} {
		for _, puzzle := range puzzles {
			result, err := sudosat.SolveJigsaw(t.Context(), gridtest.Parse(t, puzzle), sudosat.Options{Backend: liar})
			if !errors.Is(err, sudosat.ErrContradiction) || result.Solution != nil {
				t.Errorf("%s on %s: %v, %v", liar.Name(), puzzle, result.Solution, err)
			}
		}
	}
}

func TestSolveJigsawsKeepsTheOrder(t *testing.T) {
	const rounds = 1500
	file := strings.Repeat(gridtest.Example2+"\n"+"11..............\n"+gridtest.Example1[1:]+"\n", rounds)
	seen := 0
	options := sudosat.Options{Solver: "auto", Jobs: 4}
	err := sudosat.SolveJigsaws(t.Context(), grid.NewReader(strings.NewReader(file)), options, func(items []sudosat.JigsawItem) error {
		for _, item := range items {
			seen++
			if right := [3]bool{
				item.Unreadable != nil && item.Unreadable.Line == seen,
				item.Line == seen && item.Solution != nil,
				item.Line == seen && len(item.Clashes) == 2,
			}; !right[seen%3] {
				return fmt.Errorf("item %d is %+v", seen, item)
			}
		}
		return nil
	})
	if err != nil || seen != 3*rounds {
		t.Errorf("after %d items: %v", seen, err)
	}
}

// A program that waits for each answer before it sends the next puzzle must not
// deadlock, and emit's error must end the batch although the input stays open.
func TestSolveJigsawsAnswersWithoutWaitingForInput(t *testing.T) {
	in, feed := io.Pipe()
	defer feed.Close()
	answers, enough := 0, errors.New("enough")
	go fmt.Fprintln(feed, gridtest.Example1)
	err := sudosat.SolveJigsaws(t.Context(), grid.NewReader(in), sudosat.Options{}, func(items []sudosat.JigsawItem) error {
		if answers += len(items); answers == 20 {
			return enough
		}
		_, err := fmt.Fprintln(feed, gridtest.Example1)
		return err
	})
	if !errors.Is(err, enough) {
		t.Errorf("after %d answers: %v", answers, err)
	}
}
