package diagnose_test

import (
	"testing"
	"time"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

func TestAWorkloadIsNotClearWhileItsEntranceIsBroken(t *testing.T) {
	service := func(name, app, target string) string {
		return object("v1", "Service", name, "spec: {selector: {app: "+app+"}, ports: [{port: 80, targetPort: "+target+"}]}")
	}
	ingress := func(backend, port string) string {
		return at(time.Hour, "uid: f1", object("networking.k8s.io/v1", "Ingress", "front", "spec: {defaultBackend: {service: {name: "+backend+", port: {number: "+port+"}}}}"))
	}
	for name, each := range map[string]struct {
		objects []string
		subject string
	}{
		"its Service's port":     {[]string{service("front", "api", "htp")}, "front"},
		"its Service's selector": {[]string{service("api", "apii", "http")}, "api"},
		"its route's port":       {[]string{service("api", "api", "http"), ingress("api", "81")}, "front"},
		"another's route":        {[]string{service("api", "api", "http"), ingress("billing", "9000")}, ""},
		"nothing":                {[]string{service("api", "api", "http"), ingress("api", "80")}, ""},
	} {
		snap := api("ports: [{name: http, containerPort: 8080}]").serves(time.Hour).with(each.objects...).snapshot(t)
		subject := ""
		for _, incident := range diagnose.Run(snap, base, diagnose.Options{Namespace: "shop", Only: diagnose.Ref{Kind: snapshot.Deployment, Name: "api"}}).Incidents {
			subject += incident.Subject.Name
		}
		if subject != each.subject {
			t.Errorf("%s: the subject is %q, want %q", name, subject, each.subject)
		}
	}
}
