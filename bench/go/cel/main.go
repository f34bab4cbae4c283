// Times cel-go on expressions and pods read from stdin. It has every advantage that its API offers: programs are
// checked and optimised once, pods are decoded beforehand, and variables resolve without a map. With -track-cost it
// also counts cost, as the API server does.
package main

import (
	"flag"
	"io"
	"log"
	"os"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/cel/library"
)

type job struct {
	Expressions []string         `json:"expressions"`
	Pods        []map[string]any `json:"pods"`
	Rounds      int              `json:"rounds"`
}

type timing struct {
	Nanos  float64 `json:"nanos"`
	Passes int     `json:"passes"`
}

type activation struct{ object map[string]any }

func (a *activation) ResolveName(name string) (any, bool) { return a.object, name == "object" }
func (a *activation) Parent() cel.Activation              { return nil }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	tracksCost := flag.Bool("track-cost", false, "count cost as the API server does")
	flag.Parse()
	options := []cel.ProgramOption{cel.EvalOptions(cel.OptOptimize)}
	if *tracksCost {
		options = append(options, cel.CostTracking(&library.CostEstimator{}), cel.CostLimit(1_000_000))
	}

	var work job
	// Unlike encoding/json, this keeps whole numbers as ints.
	if err := json.Unmarshal(must(io.ReadAll(os.Stdin)), &work); err != nil {
		log.Fatal(err)
	}
	env := must(cel.NewEnv(cel.Variable("object", cel.DynType), cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true), ext.Strings(ext.StringsVersion(2)), library.Quantity()))
	var programs []cel.Program
	for _, expression := range work.Expressions {
		checked, issues := env.Compile(expression)
		programs = append(programs, must(env.Program(must(checked, issues.Err()), options...)))
	}

	var timings []timing
	for _, program := range programs {
		passes, start := 0, time.Now()
		for range work.Rounds {
			for _, pod := range work.Pods {
				if result, _, _ := program.Eval(&activation{pod}); result == types.True {
					passes++
				}
			}
		}
		nanos := float64(time.Since(start).Nanoseconds()) / float64(work.Rounds*len(work.Pods))
		timings = append(timings, timing{nanos, passes})
	}
	must(os.Stdout.Write(must(json.Marshal(timings))))
}
