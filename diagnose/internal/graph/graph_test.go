package graph_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"culprit/diagnose/internal/clustertest"
	"culprit/diagnose/internal/graph"
	"culprit/diagnose/snapshot"
)

func of(c *clustertest.Cluster) *graph.Graph { return graph.New(snapshot.NewReader(c.Snapshot), "") }

func TestNamesResolveAsClusterDNSWould(t *testing.T) {
	c := clustertest.New()
	db := c.App("db", 5432)
	c.App("db-peers", 5432).Service.Spec.ClusterIP = corev1.ClusterIPNone
	c.Namespace = "dev"
	c.App("api", 80)
	for host, want := range map[string]string{
		"db": "Service shop/db", "DB.": "Service shop/db", "db.shop": "Service shop/db", "db.other.svc": "Service other/db",
		"db.shop.svc.cluster.local.": "Service shop/db", "db.shop.svc.corp.example": "outside", "api.dev": "Service dev/api",
		"db-0.db-peers": "db-0 of Service shop/db-peers", "db-0.db-peers.shop.svc": "db-0 of Service shop/db-peers",
		"db-0.db-peers.shop": "db-0 of Service shop/db-peers", "db.shop.cluster.local": "malformed Service shop/db", "db.svc": "malformed Service shop/db",
		db.Service.Spec.ClusterIP: "Service shop/db", db.Pod.Status.PodIP: "Pod shop/db-1-x", "10-244-1-11.shop.pod.cluster.local": "Pod shop/db-1-x",
		"localhost": "loopback", "127.0.0.1": "loopback", "::1": "loopback", "example.com": "outside", "a.b.c.d.e": "outside", "203.0.113.9": "outside", "10.0.0.1": "unplaced",
	} {
		to := of(c).Resolve("shop", host)
		got := cmp.Or(map[graph.Place]string{graph.Loopback: "loopback", graph.Outside: "outside", graph.Unplaced: "unplaced"}[to.Place], to.Ref.String())
		if to.Hostname != "" {
			got = to.Hostname + " of " + got
		}
		if to.Malformed {
			got = "malformed " + got
		}
		if got != want {
			t.Errorf("%s leads to %s, want %s", host, got, want)
		}
	}
}

func TestAddressesAreReadFromSettings(t *testing.T) {
	for _, test := range []struct {
		want string
		env  []string
		args []string
		file string
	}{
		{want: "db:5433", env: []string{"DB_HOST=db", "DB_PORT=5433", "PORT=80", "GREETING=hello"}},
		{want: "db:5432", env: []string{"DATABASE_URL=postgres://app:p@ss/w:rd@db/orders"}},
		{want: "db:3306", env: []string{"DSN=app:secret@tcp(db:3306)/orders"}},
		{want: "db:5432", env: []string{"URL=jdbc:postgresql://db:5432/orders"}},
		{want: "a:9092 b:9092", env: []string{"KAFKA_BROKERS=a:9092,b:9092"}},
		{want: "cache:6379", env: []string{"NAME=cache", "CACHE_URL=redis://$(NAME)"}},
		{want: "$(NAME):6379", env: []string{"CACHE_URL=redis://$(NAME):6379", "NAME=cache"}},
		{want: "", env: []string{"API_TOKEN=abc:123", "CORS_ORIGIN=https://shop.example.com", "LISTEN=:8080", "START=12:30"}},
		{want: "binds 127.0.0.1:8080", env: []string{"LISTEN=127.0.0.1:8080", "METRICS_BIND=127.0.0.1:9090"}},
		{want: "binds 127.0.0.1:0", args: []string{"--bind", "127.0.0.1"}},
		{want: "pricing:80", args: []string{"--upstream=http://pricing/v1"}},
		{want: "db:5432", args: []string{"sh", "-c", "until nc -z db 5432; do sleep 1; done"}},
		{want: "db:5432", args: []string{"sh", "-c", `echo "invalid URL: missing scheme"; nc -z db 5432 || echo upstream rejected it`}},
		{want: "db:5432", args: []string{"sh", "-c", `echo "addr: db:5432" > /etc/app.yaml; exec app`}},
		{want: "", args: []string{"python", "-c", "import http.server as web"}},
		{want: "search:8080", file: "location / {\n  # proxy_pass http://old;\n  proxy_pass http://search:8080;\n}"},
		{want: "db:5432", file: "database:\n  host: db\n  port: 5432\n  password: hunter:22\n"},
	} {
		c := clustertest.New()
		c.Put(snapshot.ConfigMap, &corev1.ConfigMap{ObjectMeta: c.Meta("files"), Data: map[string]string{"app.conf": test.file}})
		app := c.App("web", 80, test.env...).Always(func(spec *corev1.PodSpec) {
			spec.Volumes = []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "files"}}}}}
			spec.Containers[0].Args, spec.Containers[0].VolumeMounts = test.args, []corev1.VolumeMount{{Name: "files"}}
		})
		var got []string
		for _, address := range of(c).Addresses(of(c).SettingsOf(app.Pod)) {
			if address.Binds {
				got = append(got, "binds")
			}
			got = append(got, fmt.Sprint(address.Host, ":", address.Port))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%v %v %q: got %v, want %s", test.env, test.args, test.file, got, test.want)
		}
	}
}

func TestPoliciesFollowTheirSpecification(t *testing.T) {
	const web, db = "{podSelector: {matchLabels: {app: web}}}", "podSelector: {matchLabels: {app: db}}"
	for spec, want := range map[string]graph.Passage{
		"podSelector: {matchLabels: {app: other}}":                                      graph.Allowed,
		"podSelector: {}":                                                               graph.Blocked,
		db + ", policyTypes: [Egress]":                                                  graph.Allowed,
		db + ", ingress: [{}]":                                                          graph.Allowed,
		db + ", ingress: [{from: [" + web + "]}]":                                       graph.Blocked, // the caller is in another namespace
		db + ", ingress: [{from: [{namespaceSelector: {}}]}]":                           graph.Allowed,
		db + ", ingress: [{from: [{namespaceSelector: {matchLabels: {team: front}}}]}]": graph.Allowed,
		db + ", ingress: [{from: [{namespaceSelector: {}, podSelector: {matchLabels: {app: x}}}]}]":   graph.Blocked,
		db + ", ingress: [{from: [{namespaceSelector: {}}, {podSelector: {matchLabels: {app: x}}}]}]": graph.Allowed,
		db + ", ingress: [{from: [{ipBlock: {cidr: 10.244.0.0/16}}]}]":                                graph.Allowed,
		db + ", ingress: [{from: [{ipBlock: {cidr: 10.244.0.0/16, except: [10.244.1.0/24]}}]}]":       graph.Blocked,
		db + ", ingress: [{ports: [{port: main}]}]":                                                   graph.Allowed,
		db + ", ingress: [{ports: [{port: 5000, endPort: 6000}]}]":                                    graph.Allowed,
		db + ", ingress: [{ports: [{port: 5432, protocol: UDP}]}]":                                    graph.Blocked,
		db + ", ingress: [{ports: [{port: 80}]}, {ports: [{port: 5432}], from: [{podSelector: {}}]}]": graph.Blocked,
	} {
		c := clustertest.New()
		callee := c.App("db", 5432)
		policy := c.Policy("p", "", "")
		if policy.Spec = (networkingv1.NetworkPolicySpec{}); yaml.UnmarshalStrict([]byte("{"+spec+"}"), &policy.Spec) != nil {
			t.Fatalf("bad spec %s", spec)
		}
		c.Namespace = "front"
		caller := c.App("web", 80)
		c.Put(snapshot.Namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "front", Labels: map[string]string{"team": "front"}}})
		connection := graph.Connection{From: graph.PeerOf(caller.Pod), To: graph.PeerOf(callee.Pod), Port: 5432}
		if got := of(c).Rule(networkingv1.PolicyTypeIngress, connection).Passage; got != want {
			t.Errorf("%s: got %d, want %d", spec, got, want)
		}
	}
}

func TestEdgesLeadFromAnIngressToADependency(t *testing.T) {
	c := clustertest.New()
	c.Ingress("shop", "web", 80)
	c.App("web", 80, "DB_HOST=db", "TRACING_URL=http://absent")
	c.App("db", 5432).Park()
	path := []snapshot.Ref{{Kind: snapshot.Ingress, Namespace: "shop", Name: "shop"}}
	for i := 0; i < len(path); i++ {
		for _, edge := range of(c).From(path[i]) {
			if edge.Type != graph.Uses && edge.Type != graph.RunsOn {
				path = append(path, edge.To)
			}
		}
	}
	if got := fmt.Sprint(path); got != "[Ingress shop/shop Service shop/web Deployment shop/web Service shop/db Deployment shop/db]" {
		t.Error(got)
	}
}
