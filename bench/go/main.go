// The benchmark's Go peer: what a competent Go programmer would write to ask which pods in an audit log fail
// Pod Security. It decodes events with encoding/json on all cores and judges pods with the upstream module.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

const chunkSize = 1 << 20

// event holds only what the job needs. A body stays raw until it is known to be a pod.
type event struct {
	Stage     string `json:"stage"`
	Verb      string `json:"verb"`
	ObjectRef struct {
		APIGroup    string `json:"apiGroup"`
		Resource    string `json:"resource"`
		Subresource string `json:"subresource"`
	} `json:"objectRef"`
	ResponseStatus struct {
		Code int `json:"code"`
	} `json:"responseStatus"`
	RequestObject  json.RawMessage `json:"requestObject"`
	ResponseObject json.RawMessage `json:"responseObject"`
}

// pod gives the pod that a request sent to admission: as stored if it was accepted, else as submitted.
func (e *event) pod() json.RawMessage {
	ref := e.ObjectRef
	isPod := ref.APIGroup == "" && ref.Resource == "pods" && (ref.Subresource == "" || ref.Subresource == "ephemeralcontainers")
	isWrite := e.Verb == "create" || e.Verb == "update" || e.Verb == "patch"
	switch {
	case !isPod || !isWrite || e.Stage != "ResponseComplete":
		return nil
	case e.ResponseStatus.Code < 300 && len(e.ResponseObject) > 0:
		return e.ResponseObject
	case e.Verb == "patch":
		return nil
	}
	return e.RequestObject
}

type totals struct{ events, pods, baseline, restricted atomic.Int64 }

func judge(chunk []byte, evaluator policy.Evaluator, sum *totals) error {
	var e event
	for line := range bytes.Lines(chunk) {
		// The bodies' buffers are reused from line to line.
		e = event{RequestObject: e.RequestObject[:0], ResponseObject: e.ResponseObject[:0]}
		if err := json.Unmarshal(line, &e); err != nil {
			return err
		}
		sum.events.Add(1)
		body := e.pod()
		if len(body) == 0 {
			continue
		}
		var pod corev1.Pod
		if err := json.Unmarshal(body, &pod); err != nil {
			return err
		}
		sum.pods.Add(1)
		for level, denied := range map[api.Level]*atomic.Int64{api.LevelBaseline: &sum.baseline, api.LevelRestricted: &sum.restricted} {
			standard := api.LevelVersion{Level: level, Version: api.LatestVersion()}
			if !policy.AggregateCheckResults(evaluator.EvaluatePod(standard, &pod.ObjectMeta, &pod.Spec)).Allowed {
				denied.Add(1)
			}
		}
	}
	return nil
}

// split sends the file on in chunks of whole lines.
func split(path string, chunks chan<- []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	for {
		chunk := make([]byte, chunkSize, chunkSize+64<<10)
		size, err := io.ReadFull(reader, chunk)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			chunks <- chunk[:size]
			return nil
		} else if err != nil {
			return err
		}
		rest, err := reader.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		chunks <- append(chunk, rest...)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	// The live heap is a few MB, so the default setting would spend much of the run collecting.
	debug.SetGCPercent(800)
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks())
	check(err)

	var sum totals
	var workers sync.WaitGroup
	chunks := make(chan []byte, runtime.NumCPU())
	for range runtime.NumCPU() {
		workers.Go(func() {
			for chunk := range chunks {
				check(judge(chunk, evaluator, &sum))
			}
		})
	}
	for _, path := range os.Args[1:] {
		check(split(path, chunks))
	}
	close(chunks)
	workers.Wait()

	check(json.NewEncoder(os.Stdout).Encode(map[string]int64{
		"events": sum.events.Load(), "pods": sum.pods.Load(), "baseline": sum.baseline.Load(), "restricted": sum.restricted.Load(),
	}))
}
