// Package engine turns a solver's name into the thing that runs. Its answers
// are unverified: the root package checks them before returning them, and the
// benchmark harness checks them outside the clock.
package engine

import (
	"strings"

	"github.com/sudosat/sudosat/internal/present/suggest"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/external"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/sat/gophersat"
)

// Method is the way in which an engine looks for an answer.
type Method uint8

const (
	// SAT encodes the problem for the engine's back end.
	SAT Method = iota
	// Backtrack is the fastest tuned search for the problem.
	Backtrack
	// BacktrackGeneral is Backtrack without its fast path for classic 9×9 puzzles.
	BacktrackGeneral
	// Textbook is the search without inference that students write.
	Textbook
	// Auto searches within a budget, then turns to SAT.
	Auto
)

// Engine is a solver as a user names it.
type Engine struct {
	Name   string
	Method Method
	// Backend is never nil: the searching methods use it for proofs.
	Backend sat.Backend
}

var builtIn = []Engine{
	FromBackend(gini.Backend{}),
	FromBackend(gini.Backend{Fresh: true}),
	FromBackend(gophersat.Backend{}),
	{"backtrack", Backtrack, gini.Backend{}},
	{"backtrack-general", BacktrackGeneral, gini.Backend{}},
	{"textbook", Textbook, gini.Backend{}},
	{"auto", Auto, gini.Backend{}},
}

// FromBackend returns the engine that solves through SAT with backend.
func FromBackend(backend sat.Backend) Engine {
	return Engine{backend.Name(), SAT, backend}
}

// UsesSAT reports whether the engine encodes problems, always or past its budget.
func (e Engine) UsesSAT() bool { return e.Method == SAT || e.Method == Auto }

// Names lists the forms that Parse accepts.
func Names() []string {
	var names []string
	for _, e := range builtIn {
		names = append(names, e.Name)
	}
	return append(names, "exec:COMMAND")
}

// Parse returns the engine of that name. The empty name is gini.
func Parse(name string) (Engine, error) {
	if command, outside := strings.CutPrefix(name, "exec:"); outside {
		backend, err := external.New(command)
		if err != nil {
			return Engine{}, err
		}
		return FromBackend(backend), nil
	}
	for _, e := range builtIn {
		if name == e.Name || name == "" {
			return e, nil
		}
	}
	return Engine{}, suggest.Unknown("solver", name, Names())
}
