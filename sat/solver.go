package sat

import (
	"context"
	"errors"
	"io"
)

// Status is a solver's verdict on a formula.
type Status int8

// Unknown always comes with an error, so it cannot pass for a verdict.
const (
	Unknown Status = iota
	Satisfiable
	Unsatisfiable
)

func (s Status) String() string {
	return [...]string{"UNKNOWN", "SATISFIABLE", "UNSATISFIABLE"}[s]
}

// ErrSolverFailed marks a solver that crashed or gave no usable reply.
var ErrSolverFailed = errors.New("the solver failed")

// Model gives the value of each variable; index 0 is unused.
type Model []bool

// Holds reports whether l is true. A variable beyond the model is false.
func (m Model) Holds(l Lit) bool {
	v := int(l.Var())
	return (v < len(m) && m[v]) == (l > 0)
}

// Solver decides a growing set of clauses. One goroutine uses it at a time;
// different solvers may run at once.
type Solver interface {
	// AddClause adds a disjunction. The solver does not keep the slice.
	AddClause(lits ...Lit)
	// Solve decides the clauses under assumptions that last for this call.
	// When ctx ends it returns Unknown and ctx's error, and stays usable.
	Solve(ctx context.Context, assumptions ...Lit) (Status, error)
	// Model returns the assignment behind the last Solve if that was
	// Satisfiable, and nil otherwise. Later calls leave it unchanged.
	Model() Model
}

// Backend makes solvers of one kind. It is safe for concurrent use.
type Backend interface {
	Name() string
	// NewSolver returns an empty solver. The sizes are only hints.
	NewSolver(vars, clauses int) Solver
}

// Prover is a Backend that can justify an Unsatisfiable.
type Prover interface {
	Backend
	// Prove decides f, and on Unsatisfiable has written a DRAT refutation to
	// proof. Nothing has checked that refutation yet.
	Prove(ctx context.Context, f *CNF, proof io.Writer) (Status, Model, error)
}

// HasCostlyStart reports whether each solve costs backend much before it begins,
// so that few large formulas suit it better than many small ones. A Backend says
// so with the optional method CostlyStart() bool.
func HasCostlyStart(backend Backend) bool {
	b, ok := backend.(interface{ CostlyStart() bool })
	return ok && b.CostlyStart()
}

// Load returns a new solver that holds the clauses of f.
func Load(backend Backend, f *CNF) Solver {
	solver := backend.NewSolver(f.NumVars(), f.NumClauses())
	_ = f.AddTo(context.Background(), solver) // only the context can fail
	return solver
}

// AddTo adds the clauses of f to solver. It looks at ctx now and then, since
// millions of clauses take seconds.
func (f *CNF) AddTo(ctx context.Context, solver Solver) error {
	added := 0
	for clause := range f.Clauses() {
		if added++; added%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		solver.AddClause(clause...)
	}
	return nil
}

// oneShot is a Backend with a quicker way to decide a formula that will not grow.
type oneShot interface {
	Solve(ctx context.Context, f *CNF) (Status, Model, error)
}

// Solve decides f on an empty solver.
func Solve(ctx context.Context, backend Backend, f *CNF) (Status, Model, error) {
	if quick, ok := backend.(oneShot); ok {
		return quick.Solve(ctx, f)
	}
	solver := backend.NewSolver(f.NumVars(), f.NumClauses())
	if err := f.AddTo(ctx, solver); err != nil {
		return Unknown, nil, err
	}
	status, err := solver.Solve(ctx)
	return status, solver.Model(), err
}
