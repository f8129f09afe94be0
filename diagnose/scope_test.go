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
	policy := func(rule string) string {
		return object("networking.k8s.io/v1", "NetworkPolicy", "closed", "spec: {podSelector: {}, policyTypes: [Ingress], ingress: ["+rule+"]}")
	}
	for name, each := range map[string]struct {
		objects []string
		subject string
	}{
		"its Service's port":     {[]string{service("front", "api", "htp")}, "front"},
		"its Service's selector": {[]string{service("api", "apii", "http")}, "api"},
		"its route's port":       {[]string{service("api", "api", "http"), ingress("api", "81")}, "front"},
		"a policy with no rule":  {[]string{service("api", "api", "http"), ingress("api", "80"), policy("")}, "closed"},
		"a policy with a rule":   {[]string{service("api", "api", "http"), ingress("api", "80"), policy("{from: [{namespaceSelector: {}}]}")}, ""},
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

func TestReadyPodsGetNoAllClearThatTheirLogsBelie(t *testing.T) {
	repeated := func(lines ...string) string {
		var log string
		for i := range 60 {
			log += ago(time.Duration(120-2*i)*time.Second) + " " + lines[i%len(lines)] + "\n"
		}
		return log
	}
	const failed, served = `10.0.0.9 - - [02/Mar/2026:09:59:00 +0000] "GET /cart HTTP/1.1" 502 157 "-" "curl"`, `10.0.0.9 - - "GET /cart HTTP/1.1" 200 512`
	for name, each := range map[string]struct {
		log               string
		incidents, erring int
	}{
		"every request fails":      {repeated(failed), 1, 0},
		"but for the probes":       {repeated(failed, `"GET /healthz HTTP/1.1" 200 2`), 1, 0},
		"with the status in JSON":  {repeated(`{"level":"info","method":"POST","path":"/pay","status":500}`), 1, 0},
		"with it after the path":   {repeated("GET /cart 503 12ms"), 1, 0},
		"its workers are killed":   {repeated("[ERROR] Worker (pid:12) was sent SIGKILL! Perhaps out of memory?", "[INFO] Booting worker"), 1, 0},
		"its disk is full":         {repeated("ERROR write /srv/a: no space left on device"), 1, 0},
		"its workers are recycled": {repeated("[INFO] Worker exited after 1000 requests"), 0, 0},
		"half of them fail":        {repeated(failed, served), 0, 0},
		"all are served":           {repeated(served), 0, 0},
		"errors of no known cause": {repeated("ERROR ledger: the totals differ"), 0, 1},
	} {
		s := api("env: [{name: DB_HOST, value: db.example.com}]").serves(2 * time.Hour)
		s.logs["api-1-1"] = each.log
		result := diagnose.Run(s.snapshot(t), base, diagnose.Options{Namespace: "shop"})
		if len(result.Incidents) != each.incidents || len(result.LogErrors) != each.erring {
			t.Errorf("%s: got the incidents %q, and errors in %v", name, causes(result), result.LogErrors)
		}
		for _, incident := range result.Incidents {
			if len(incident.Evidence) == 0 {
				t.Errorf("%s: %s has no evidence", name, incident.Title)
			}
		}
	}
}

func TestAnAliasIsNotSaidToMeanItself(t *testing.T) {
	snap := api("").serves(time.Hour).with(
		object("v1", "Service", "books", "spec: {type: ExternalName, externalName: books-v2.shop.svc.cluster.local}"),
		at(time.Hour, "uid: f1", object("networking.k8s.io/v1", "Ingress", "front", "spec: {defaultBackend: {service: {name: books, port: {number: 80}}}}")),
	).snapshot(t)
	incidents := diagnose.Run(snap, base, diagnose.Options{Namespace: "shop"}).Incidents
	if len(incidents) != 1 || incidents[0].Cause != "address-name-wrong" || incidents[0].Facts["meant"] != "" {
		t.Errorf("got %+v", incidents)
	}
}

func TestAServiceForTCPBeforeAPortForUDPIsAnIncident(t *testing.T) {
	const tcp, udp = "{name: a, port: 8125}", "{name: b, port: 8125, protocol: UDP}"
	for _, each := range []struct{ declared, offered, title string }{
		{"protocol: UDP", tcp, "Service api offers port 8125 over TCP, and not UDP"},
		{"protocol: UDP", udp, ""},
		{"protocol: UDP", tcp + ", " + udp, ""},
		{"protocol: TCP", udp, ""},
	} {
		snap := api("ports: [{containerPort: 8125, "+each.declared+"}]").serves(time.Hour).with(
			object("v1", "Service", "api", "spec: {selector: {app: api}, ports: ["+each.offered+"]}"),
			at(time.Hour, "labels: {kubernetes.io/service-name: api}", object("discovery.k8s.io/v1", "EndpointSlice", "api-x", "endpoints: [{addresses: [10.1.0.7]}]\nports: [{name: a, port: 8125}]")),
		).snapshot(t)
		title := ""
		for _, incident := range diagnose.Run(snap, base, diagnose.Options{Namespace: "shop"}).Incidents {
			title += incident.Title
		}
		if title != each.title {
			t.Errorf("%+v: got %q", each, title)
		}
	}
}
