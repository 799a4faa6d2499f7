package report

import "math"

// pairs holds, by instance, the runs that two solvers, or two builds, made on it.
type pairs struct{ ours, theirs [][]run }

// ratio is our PAR-2 over theirs, with its 95% confidence interval. What
// cannot be worked out is NaN.
type ratio struct{ value, low, high float64 }

var noRatio = ratio{math.NaN(), math.NaN(), math.NaN()}

func (r ratio) hasInterval() bool { return !math.IsNaN(r.low) }

// pairUp returns the runs on the instances that both entries tried.
func pairUp(ourSet *set, ours *entry, theirSet *set, theirs *entry) pairs {
	var p pairs
	for i, instance := range ourSet.instances.values {
		j, shared := theirSet.instances.number[instance]
		if shared && len(ours.runsOf(i)) > 0 && len(theirs.runsOf(j)) > 0 {
			p.ours, p.theirs = append(p.ours, ours.runsOf(i)), append(p.theirs, theirs.runsOf(j))
		}
	}
	return p
}

// scope says what a ratio's interval is to hold for.
type scope bool

const (
	// suchInstances are others of the same kind.
	suchInstances scope = false
	// theseInstances leaves only the machine's noise and the shuffles to doubt.
	theseInstances scope = true
)

// estimate works out a ratio and its interval, on a logarithmic scale. Two
// margins of Student's t add up in squares: one for the luck in the choice of
// instances, and one for the machine's noise, which strikes a whole repeat and
// so does not average out over its instances.
func estimate(p pairs, c clock, holdsFor scope) ratio {
	if len(p.ours) == 0 {
		return noRatio
	}
	r := noRatio
	r.value = par2(p.ours, c) / par2(p.theirs, c)
	byRound := make([]float64, min(mostRuns(p.ours), mostRuns(p.theirs)))
	for round := range byRound {
		// An instance that missed the round stands in with another.
		score := func(runs []run) float64 { return c.score(runs[round%len(runs)]) }
		byRound[round] = math.Log(mean(p.ours, score) / mean(p.theirs, score))
	}
	var byInstance []float64
	// With one repeat, the instances are the only sign of noise that there is.
	if len(p.ours) > 1 && (holdsFor == suchInstances || len(byRound) == 1) {
		byInstance = jackknife(p, c)
	}
	if len(byInstance) > 1 || len(byRound) > 1 {
		factor := math.Exp(math.Hypot(margin(byInstance), margin(byRound)))
		r.low, r.high = r.value/factor, r.value*factor
	}
	return r
}

// jackknife returns a value for each instance, such that their mean varies as
// the logarithm of the ratio does. It comes from leaving the instance out, so
// a ratio that rests on one hard instance is shown to be shaky.
func jackknife(p pairs, c clock) []float64 {
	n := float64(len(p.ours))
	ourSum, theirSum := n*par2(p.ours, c), n*par2(p.theirs, c)
	values := make([]float64, len(p.ours))
	for i := range values {
		ourRest, theirRest := max(ourSum-mean(p.ours[i], c.score), 1), max(theirSum-mean(p.theirs[i], c.score), 1)
		values[i] = (n - 1) * math.Log(ourRest/theirRest)
	}
	return values
}

func par2(instances [][]run, c clock) float64 {
	return mean(instances, func(runs []run) float64 { return mean(runs, c.score) })
}

func mostRuns(instances [][]run) int {
	most := 0
	for _, runs := range instances {
		most = max(most, len(runs))
	}
	return most
}

// margin is half the width of the 95% interval of the mean of a sample.
func margin(sample []float64) float64 {
	freedom := len(sample) - 1
	if freedom < 1 {
		return 0
	}
	centre := mean(sample, func(x float64) float64 { return x })
	variance := mean(sample, func(x float64) float64 { return (x - centre) * (x - centre) })
	return studentT(freedom) * math.Sqrt(variance/float64(freedom))
}

// studentT is the 97.5% point of Student's distribution, to within 0.1%.
func studentT(freedom int) float64 {
	if exact := []float64{12.706, 4.303, 3.182, 2.776}; freedom <= len(exact) {
		return exact[freedom-1]
	}
	v := float64(freedom)
	return 1.96 + (2.372+(2.823+2.556/v)/v)/v
}
