# An admission webhook for `opa run --server`, which answers a POST to / with system.main.
package system

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {
		"uid": input.request.uid,
		"allowed": count(unprobed) == 0,
		"status": {"code": 403, "message": sprintf("add a readiness probe to %s", [concat(", ", unprobed)])},
	},
}

unprobed contains container.name if {
	some container in input.request.object.spec.containers
	not container.readinessProbe
}
