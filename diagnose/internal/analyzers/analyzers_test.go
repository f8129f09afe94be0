package analyzers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose"
	"culprit/diagnose/internal/clustertest"
	"culprit/diagnose/snapshot"
	"culprit/knowledge"
)

var base, _ = knowledge.Load()

// shop is web, which calls orders, which calls db.
type shop struct {
	*clustertest.Cluster
	web, orders, db *clustertest.App
}

func newShop() shop {
	s := shop{Cluster: clustertest.New()}
	s.web, s.orders, s.db = s.App("web", 80, "ORDERS_URL=http://orders:8080"), s.App("orders", 8080, "DB_HOST=db", "DB_PORT=5432"), s.App("db", 5432)
	return s
}

func setEnv(variables ...string) func(*corev1.PodSpec) {
	return func(spec *corev1.PodSpec) { spec.Containers[0].Env = clustertest.Env(variables...) }
}

func refused(address string) string {
	return "FATAL dial tcp " + address + ": connect: connection refused"
}
func timedOut(address string) string { return "FATAL dial tcp " + address + ": i/o timeout" }
func noHost(host string) string {
	return "FATAL dial tcp: lookup " + host + " on 10.96.0.2:53: no such host"
}

const minute = time.Minute

type outage struct {
	// want is each incident's cause, subject and confidence.
	want  string
	cause func(shop)
}

func diagnoseAll(t *testing.T, opts diagnose.Options, outages map[string]outage) {
	t.Helper()
	for name, o := range outages {
		t.Run(name, func(t *testing.T) {
			s := newShop()
			o.cause(s)
			var got []string
			for _, incident := range diagnose.Run(s.Snapshot, base, opts).Incidents {
				got = append(got, fmt.Sprint(incident.Cause, " ", incident.Subject.Kind, "/", incident.Subject.Name, " ", incident.Confidence))
				if hole := regexp.MustCompile(`<no value>|\b[A-Z]+_[A-Z]+\b`).FindString(incident.Title + " " + incident.Summary); hole != "" && !strings.Contains(fmt.Sprint(incident.Facts, incident.Evidence), hole) {
					t.Errorf("a fact is missing: %s. %s", incident.Title, incident.Summary)
				}
			}
			if strings.Join(got, "; ") != o.want {
				t.Errorf("want %q, got %q", o.want, got)
			}
		})
	}
}

func TestAFailingCallIsFollowedToItsFault(t *testing.T) {
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"two hops from a parked database": {"scaled-to-zero Deployment/db confirmed", func(s shop) {
			s.db.Park()
			s.orders.Crash(1, refused("db:5432"))
			s.web.Unready("HTTP probe failed with statuscode: 503").Repeat("ERROR Get \"http://orders:8080\": dial tcp 10.96.0.12:8080: connect: connection refused")
		}},
		"a Service switched to a parked slot": {"service-no-endpoints Service/db confirmed", func(s shop) {
			green := s.App("db-green", 5432)
			green.Park()
			clustertest.Edited(green.Deployment, time.Hour)
			s.Delete(snapshot.RefTo(snapshot.Service, green.Service))
			s.db.Service.Spec.Selector = green.Service.Spec.Selector
			clustertest.Edited(s.db.Service, 4*minute)
			s.orders.Crash(1, refused("db:5432"))
		}},
		"a target port that was moved off a pod that declares none": {"service-target-port-wrong Service/db likely", func(s shop) {
			s.db.Always(func(spec *corev1.PodSpec) { spec.Containers[0].Ports, spec.Containers[0].ReadinessProbe = nil, nil })
			s.db.Service.Spec.Ports[0].TargetPort = intstr.FromInt32(5000)
			clustertest.Edited(s.db.Service, 4*minute)
			s.db.Service.ManagedFields[0].FieldsV1 = metav1.NewFieldsV1(`{"f:spec":{"f:ports":{}}}`)
			s.orders.Crash(1, refused("db:5432"))
		}},
		"a callee that lost the label which a policy allows": {"networkpolicy-blocks Deployment/db confirmed", func(s shop) {
			s.Policy("deny", "", "Ingress")
			allow := s.Policy("allow", "", "Ingress")
			allow.Spec.PodSelector.MatchLabels, allow.Spec.Ingress = map[string]string{"tier": "back"}, []networkingv1.NetworkPolicyIngressRule{{}}
			s.db.Set.Spec.Template.Labels["tier"] = "back"
			s.db.RollOut(func(*corev1.PodSpec) {})
			s.orders.Crash(1, timedOut("db:5432"))
		}},
		"a cache that a ready program has always done without": {"", func(s shop) {
			s.web.RollOut(func(*corev1.PodSpec) {}).Log(230*time.Second, "WARN no cache: dial tcp: lookup cache: no such host").Repeat("WARN no cache: dial tcp: lookup cache: no such host")
			s.web.Deployment.Generation = 2
		}},
		"a deleted Service whose caller is ready and silent": {"service-missing Service/db likely", func(s shop) { s.Delete(snapshot.RefTo(snapshot.Service, s.db.Service)) }},
		"a port that a silent caller was just given": {"address-port-wrong Deployment/orders likely", func(s shop) {
			s.orders.RollOut(setEnv("DB_HOST=db", "DB_PORT=5433")).Deployment.Generation = 2
		}},
		"a known reply to a ready caller, after its only server was changed": {"redis-memory-full Deployment/db likely", func(s shop) {
			s.db.RollOut(func(spec *corev1.PodSpec) { spec.Containers[0].Args = []string{"--maxmemory", "1kb"} }).Deployment.Generation = 2
			s.orders.Repeat("ERROR enqueue failed: OOM command not allowed when used memory > 'maxmemory'.")
		}},
		"a TLS port that is only undeclared": {"", func(s shop) {
			s.web.Service.Spec.Ports[0] = corev1.ServicePort{Port: 443, TargetPort: intstr.FromInt32(8443)}
		}},
		"a caller that stays green":          {"scaled-to-zero Deployment/db confirmed", func(s shop) { s.db.Park(); s.orders.Repeat(refused("10.96.0.13:5432")) }},
		"a caller that logs nothing":         {"scaled-to-zero Deployment/db likely", func(s shop) { s.db.Park(); s.orders.Unready("HTTP probe failed with statuscode: 503") }},
		"a caller whose error names no host": {"networkpolicy-blocks NetworkPolicy/deny likely", func(s shop) { s.Policy("deny", "db", "Ingress"); s.orders.Crash(1, "wget: download timed out") }},
		"an access log beside the error": {"scaled-to-zero Deployment/db confirmed", func(s shop) {
			s.db.Park()
			s.orders.Crash(1, refused("db:5432"), `10.0.0.1 - - "GET /ready HTTP/1.1" 503 -`)
		}},
		"a log so busy that its tail is seconds long": {"scaled-to-zero Deployment/db confirmed", func(s shop) {
			s.db.Park()
			for i := range 100 {
				s.orders.Log(time.Duration(100-i)*50*time.Millisecond, refused("db:5432"))
			}
		}},
		"a caller that broke just after": {"scaled-to-zero Deployment/db likely", func(s shop) { s.db.Park(); s.orders.Crash(1, "FATAL self-test failed") }},
		"a backend with a failure of its own": {"oom-killed Deployment/db confirmed", func(s shop) {
			s.db.Crash(137).Pod.Status.ContainerStatuses[0].LastTerminationState.Terminated.Reason = "OOMKilled"
			s.orders.Crash(1, refused("db:5432"))
		}},
		"a deleted Service": {"service-missing Service/db confirmed", func(s shop) {
			s.Delete(snapshot.RefTo(snapshot.Service, s.db.Service))
			s.orders.Crash(1, noHost("db"))
		}},
		"a mistyped host": {"address-name-wrong Deployment/web confirmed", func(s shop) { s.web.RollOut(setEnv("ORDERS_URL=http://ordrs:8080")).Crash(1, noHost("ordrs")) }},
		"a Service in another namespace": {"address-name-wrong Deployment/web likely", func(s shop) {
			s.web.Always(setEnv("AUTH_URL=http://auth")).Crash(1, noHost("auth"))
			s.Namespace = "platform"
			s.App("auth", 80)
		}},
		"an undefined variable": {"address-variable-undefined Deployment/orders likely", func(s shop) {
			s.orders.RollOut(setEnv("CACHE_URL=redis://$(CACHE):6379")).Crash(1, "ERROR Error -2 connecting to $(cache):6379. Name or service not known.")
		}},
		"the caller's port": {"address-port-wrong Deployment/orders confirmed", func(s shop) { s.orders.RollOut(setEnv("DB_HOST=db", "DB_PORT=5433")).Crash(1, timedOut("db:5433")) }},
		"the Service's port": {"service-port-wrong Service/db confirmed", func(s shop) {
			s.db.Service.Spec.Ports[0].Port = 15432
			clustertest.Edited(s.db.Service, 4*minute)
			s.orders.Crash(1, timedOut("db:5432"))
		}},
		"the target port": {"service-target-port-wrong Service/db confirmed", func(s shop) {
			s.db.Service.Spec.Ports[0].TargetPort.IntVal = 5433
			s.orders.Crash(1, refused("db:5432"))
		}},
		"the selector": {"service-no-endpoints Service/db confirmed", func(s shop) { s.db.Service.Spec.Selector["app"] = "pg"; s.orders.Crash(1, refused("db:5432")) }},
		"another program's pods behind the Service": {"service-selector-wrong Service/db likely", func(s shop) {
			s.App("db-indexer", 9000).Always(func(spec *corev1.PodSpec) { spec.Containers[0].Ports, spec.Containers[0].ReadinessProbe = nil, nil }).Pod.Labels = s.db.Service.Spec.Selector
			s.Delete(snapshot.Ref{Kind: snapshot.Service, Namespace: "shop", Name: "db-indexer"})
			s.orders.Crash(1, refused("db:5432"))
		}},
		"a sidecar that calls the wrong port": {"address-port-wrong Deployment/web likely", func(s shop) {
			s.web.Always(func(spec *corev1.PodSpec) {
				spec.Containers[0].Env = clustertest.Env("UPSTREAM=127.0.0.1:9001")
				spec.Containers = append(spec.Containers, corev1.Container{Name: "main", Ports: []corev1.ContainerPort{{ContainerPort: 9000}}})
			}).Crash(1, refused("127.0.0.1:9001"))
		}},
		"a namespace that lost its label": {"networkpolicy-blocks Namespace/shop confirmed", func(s shop) {
			peer := networkingv1.NetworkPolicyPeer{NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"team": "sales"}}}
			s.Policy("teams", "db", "Ingress").Spec.Ingress = []networkingv1.NetworkPolicyIngressRule{{From: []networkingv1.NetworkPolicyPeer{peer}}}
			clustertest.Edited(clustertest.Add(s.Cluster, snapshot.Namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}), 4*minute)
			s.orders.Crash(1, timedOut("db:5432"))
		}},
		"a Role that lost a verb": {"rbac-forbidden Role/reader confirmed", func(s shop) {
			clustertest.Edited(clustertest.Add(s.Cluster, snapshot.Role, &rbacv1.Role{ObjectMeta: s.Meta("reader")}), 4*minute)
			s.Put(snapshot.RoleBinding, &rbacv1.RoleBinding{ObjectMeta: s.Meta("reader"), RoleRef: rbacv1.RoleRef{Kind: "Role", Name: "reader"}, Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Name: "default"}}})
			s.web.Crash(1, `FATAL pods is forbidden: User "system:serviceaccount:shop:default" cannot list resource "pods" in API group "" in the namespace "shop"`)
		}},
		"a server on loopback": {"listen-address-wrong Deployment/db confirmed", func(s shop) {
			s.db.RollOut(func(spec *corev1.PodSpec) { spec.Containers[0].ReadinessProbe = nil }).Log(3*minute, `LOG: listening on IPv4 address "127.0.0.1", port 5432`)
			s.orders.Crash(1, refused("db:5432"))
		}},
		"localhost as the host": {"address-loopback Deployment/orders confirmed", func(s shop) {
			s.orders.RollOut(setEnv("DB_HOST=localhost", "DB_PORT=5432")).Crash(1, refused("127.0.0.1:5432"))
		}},
		"an address that was cached": {"address-stale Deployment/orders confirmed", func(s shop) {
			s.db.Service.CreationTimestamp = clustertest.Ago(4 * minute)
			s.orders.Repeat(timedOut("10.96.7.7:5432")).Unready("HTTP probe failed with statuscode: 503")
		}},
		"an ingress policy": {"networkpolicy-blocks NetworkPolicy/deny confirmed", func(s shop) { s.Policy("deny", "db", "Ingress"); s.orders.Crash(1, timedOut("db:5432")) }},
		"a policy without DNS": {"networkpolicy-blocks NetworkPolicy/out confirmed", func(s shop) {
			s.Policy("out", "orders", "Egress")
			s.orders.Crash(1, "FATAL dial tcp: lookup db: i/o timeout")
		}},
		"the node's resolver": {"pod-dns-wrong Deployment/orders confirmed", func(s shop) {
			s.orders.RollOut(func(spec *corev1.PodSpec) { spec.DNSPolicy = corev1.DNSDefault }).Crash(1, noHost("db"))
		}},
		"cluster DNS scaled to zero": {"scaled-to-zero Deployment/kube-dns confirmed", func(s shop) {
			s.orders.Crash(1, "FATAL dial tcp: lookup db on 10.96.0.2:53: read udp 10.244.1.12:4000->10.96.0.2:53: read: connection refused")
			s.Namespace = "kube-system"
			s.App("kube-dns", 53).Park()
		}},
		"a host outside": {"dependency-outside Deployment/orders likely", func(s shop) {
			s.orders.Always(setEnv("TAX_URL=https://tax.example.com")).Crash(1, timedOut("tax.example.com:443"))
		}},
		"two dependencies that are both broken": {"scaled-to-zero Deployment/db confirmed; scaled-to-zero Deployment/orders confirmed", func(s shop) {
			s.db.Park()
			s.orders.Park()
			clustertest.Edited(s.orders.Deployment, 5*minute)
			s.web.Always(setEnv("ORDERS_URL=http://orders:8080", "DB_HOST=db")).Crash(1, refused("orders:8080"), refused("db:5432"))
		}},
		"an Ingress to a mistyped Service": {"route-backend-wrong Ingress/shop confirmed", func(s shop) { s.Ingress("shop", "web-ui", 80) }},
		"an Ingress to a parked workload":  {"scaled-to-zero Deployment/web confirmed", func(s shop) { s.Ingress("shop", "web", 80); s.web.Park() }},
		"an Ingress of no class": {"ingress-class-missing Ingress/shop confirmed", func(s shop) {
			s.Ingress("shop", "web", 80).Spec.IngressClassName = new("ngnix")
			s.Put(snapshot.IngressClass, &networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{Name: "nginx"}})
		}},
	})
}

func TestWhatIsSoundIsNotBlamed(t *testing.T) {
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"a healthy shop":                       {"", func(s shop) { s.Ingress("shop", "web", 80) }},
		"a parked workload that nothing calls": {"", func(s shop) { s.web.Park() }},
		"an idled backend": {"", func(s shop) {
			s.Ingress("shop", "web", 80)
			s.web.Park()
			s.web.Deployment.Annotations = map[string]string{"downscaler/original-replicas": "2"}
		}},
		"a retry at start-up": {"", func(s shop) {
			s.orders.RollOut(setEnv("DB_HOST=db")).Log(3*minute, refused("db:5432"), refused("db:5432"), "connected to db")
		}},
		"traces that go nowhere": {"", func(s shop) { s.web.RollOut(setEnv("OTEL_ENDPOINT=http://jaeger:4318")).Repeat(noHost("jaeger")) }},
		"a crash for a reason of its own": {"unknown Deployment/orders possible", func(s shop) {
			s.db.Park()
			clustertest.Edited(s.db.Deployment, 20*time.Hour)
			s.orders.Crash(2, "panic: the ledger does not balance")
		}},
		"an unused address": {"unknown Deployment/web possible", func(s shop) { s.web.Always(setEnv("LEGACY_URL=http://legacy")).Crash(1) }},
		"a policy that an answer got through": {"dependency-failing Deployment/orders likely", func(s shop) {
			s.Policy("deny", "orders", "Ingress")
			s.web.Crash(1, "FATAL GET http://orders:8080/: unexpected status 500")
		}},
		"a crash from before the database came back": {"", func(s shop) {
			s.orders.Crash(1, refused("db:5432"))
			s.db.Pod.Status.Conditions[0].LastTransitionTime = clustertest.Ago(5 * time.Second)
		}},
	})
}

func TestAProbeIsTheCauseOnlyWhenItIsWrong(t *testing.T) {
	probe := func(change func(*corev1.HTTPGetAction)) func(*corev1.PodSpec) {
		return func(spec *corev1.PodSpec) { change(spec.Containers[0].ReadinessProbe.HTTPGet) }
	}
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"its port": {"readiness-failing Deployment/db confirmed", func(s shop) {
			s.db.RollOut(probe(func(get *corev1.HTTPGetAction) { get.Port.IntVal = 81 })).Unready("dial tcp 10.244.2.13:81: connect: connection refused")
		}},
		"its path": {"readiness-failing Deployment/db likely", func(s shop) { s.db.Unready("HTTP probe failed with statuscode: 404") }},
		"its scheme": {"readiness-failing Deployment/db confirmed", func(s shop) {
			s.db.Always(probe(func(get *corev1.HTTPGetAction) { get.Scheme = "HTTPS" })).Unready("http: server gave HTTP response to HTTPS client")
		}},
		"a program that calls itself unready": {"unknown Deployment/db possible", func(s shop) { s.db.Unready("HTTP probe failed with statuscode: 503") }},
		"a program that has crashed": {"unknown Deployment/db possible", func(s shop) {
			s.db.Unready("dial tcp 10.244.1.13:5432: connect: connection refused").Crash(1, "FATAL the ledger does not balance")
		}},
		"a program that moved to another port": {"listen-address-wrong Deployment/db likely", func(s shop) {
			s.db.RollOut(setEnv("PORT=9000")).Unready("dial tcp 10.244.2.13:5432: connect: connection refused").Log(3*minute, "listening on :9000")
		}},
		"too little time to start": {"liveness-failing Deployment/db likely", func(s shop) {
			s.db.Always(func(spec *corev1.PodSpec) { spec.Containers[0].LivenessProbe = spec.Containers[0].ReadinessProbe })
			s.db.Crash(137, "loading the index").Warn("Unhealthy", "Liveness probe failed: dial tcp 10.244.1.13:5432: connect: connection refused")
		}},
	})
}

func TestAnObjectThatIsAskedAboutIsInvestigatedWhileGreen(t *testing.T) {
	web := diagnose.Options{Only: diagnose.Ref{Kind: snapshot.Deployment, Name: "web"}}
	diagnoseAll(t, web, map[string]outage{
		"a login that both sides log": {"dependency-login-refused Deployment/orders likely", func(s shop) {
			s.orders.Repeat(`ERROR connection to server at "db", port 5432 failed: FATAL: password authentication failed for user "app"`)
			s.db.Repeat(`FATAL:  password authentication failed for user "app"`)
		}},
		"an error two hops away": {"unknown Deployment/db possible", func(s shop) { s.db.Repeat("ERROR the ledger does not balance") }},
		"an error that has stopped": {"", func(s shop) {
			s.db.Log(8*minute, "ERROR the ledger does not balance", "ERROR the ledger does not balance")
		}},
		"an unrelated failure": {"", func(s shop) { s.App("mail", 25).Crash(1, "FATAL no") }},
	})
	s := newShop()
	s.web.Log(minute, "served /")
	result := diagnose.Run(s.Snapshot, base, web)
	for _, want := range []string{"the log of pod web-1-x has no error", "Service orders exists and has port 8080", "No NetworkPolicy restricts ingress from orders to db"} {
		if !strings.Contains(fmt.Sprint(result.Checked), want) {
			t.Errorf("%q is not in %v", want, result.Checked)
		}
	}
	if !strings.Contains(fmt.Sprint(result.Unchecked), "The log of pod db-1-x could not be read") {
		t.Errorf("unchecked: %v", result.Unchecked)
	}
}

func TestAKindThatCannotBeReadIsAnUncheckedStep(t *testing.T) {
	s := newShop()
	s.orders.Crash(1, timedOut("db:5432"))
	s.Mark(snapshot.Ref{Kind: snapshot.NetworkPolicy}, snapshot.Coverage{State: snapshot.Unreadable, Why: "forbidden"})
	incidents := diagnose.Run(s.Snapshot, base, diagnose.Options{}).Incidents
	if len(incidents) != 1 || incidents[0].Confidence == diagnose.Confirmed || !strings.Contains(fmt.Sprint(incidents[0].Unchecked), "NetworkPolicies") {
		t.Errorf("%+v", incidents)
	}
}

func TestAHealthyClusterCostsNoReadForEachPodOrService(t *testing.T) {
	needs := func(apps int) int {
		c := clustertest.New()
		for i := range apps {
			name := fmt.Sprint("app-", i)
			c.App(name, 80, "PEER_URL=http://app-0", "LEGACY_URL=http://legacy")
			c.Ingress(name, name, 80).Spec.TLS = []networkingv1.IngressTLS{{SecretName: name}}
		}
		return len(diagnose.Run(c.Snapshot, base, diagnose.Options{}).Needs)
	}
	if few, many := needs(30), needs(90); few != many {
		t.Errorf("%d reads for 30 apps, and %d for 90", few, many)
	}
}

func TestAReplyIsBlamedOnTheSideThatChanged(t *testing.T) {
	const full = "FATAL db:5432: OOM command not allowed when used memory > 'maxmemory'."
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"the server's own state": {"redis-memory-full Deployment/db likely", func(s shop) { s.orders.Crash(1, full) }},
		"its Service": {"redis-memory-full Service/db likely", func(s shop) {
			clustertest.Edited(s.db.Service, 4*minute)
			s.orders.Crash(1, full)
		}},
		"a Service that now leads to a replica": {"write-to-replica Service/db likely", func(s shop) {
			clustertest.Edited(s.db.Service, 4*minute)
			s.orders.Crash(1, "ERROR cannot save at db:5432: READONLY You can't write against a read only replica.")
		}},
		"its rollout": {"dependency-changed Deployment/db likely", func(s shop) {
			s.db.RollOut(setEnv("MODE=strict"))
			s.orders.Crash(1, "FATAL db:5432 would not take the order")
		}},
		"not a rollout that changed only its logging": {"unknown Deployment/orders possible", func(s shop) {
			s.db.RollOut(setEnv("LOG_LEVEL=debug"))
			s.orders.Crash(1, "FATAL db:5432 would not take the order")
		}},
		"the caller's Secret": {"database-missing Secret/dsn likely", func(s shop) {
			clustertest.Edited(clustertest.Add(s.Cluster, snapshot.Secret, &corev1.Secret{ObjectMeta: s.Meta("dsn")}), 5*minute)
			s.orders.Always(func(spec *corev1.PodSpec) {
				spec.Containers[0].Env, spec.Containers[0].EnvFrom = nil, []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "dsn"}}}}
			}).RollOut(func(*corev1.PodSpec) {}).Crash(1, `connection to server at "db" (10.96.0.13), port 5432 failed: FATAL:  database "sales" does not exist`)
		}},
	})
}

func TestAServiceThatMissesItsPodsIsFoundWithNoCaller(t *testing.T) {
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"its own Service": {"service-target-port-wrong Service/web likely", func(s shop) { s.web.Service.Spec.Ports[0].TargetPort.IntVal = 9090 }},
		"a port that only its arguments give": {"", func(s shop) {
			s.web.Always(func(spec *corev1.PodSpec) { spec.Containers[0].Args = []string{"--webhook-port=9090"} }).Service.Spec.Ports[0].TargetPort.IntVal = 9090
		}},
		"a second one, for a port that is not declared": {"", func(s shop) {
			metrics := s.web.Service.DeepCopy()
			metrics.Name, metrics.Spec.Ports[0].TargetPort.IntVal = "web-metrics", 9090
			s.Put(snapshot.Service, metrics)
		}},
	})
}

func TestOfTwoSidesTheNewerIsBlamed(t *testing.T) {
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"a server that moved, and declares no port": {"listen-address-wrong Deployment/db likely", func(s shop) {
			s.db.Always(func(spec *corev1.PodSpec) { spec.Containers[0].Ports, spec.Containers[0].ReadinessProbe = nil, nil })
			s.db.RollOut(setEnv("PGPORT=5433")).Log(3*minute, `2026-03-02 09:57:00.1 UTC [1] LOG:  listening on IPv4 address "0.0.0.0", port 5433`)
			s.orders.Unready("HTTP probe failed with statuscode: 503")
			for ago := 3 * minute; ago > 0; ago -= 5 * time.Second {
				s.orders.Log(ago, "ERROR app: request failed: connection failed: Connection refused", "\tIs the server running on that host and accepting TCP/IP connections?")
			}
		}},
		"a Service that became headless": {"service-port-wrong Service/orders confirmed", func(s shop) {
			s.orders.Service.Spec.ClusterIP, s.orders.Service.Spec.Ports[0].Port, s.orders.Service.CreationTimestamp = "None", 80, clustertest.Ago(4*minute)
			s.web.Always(setEnv("ORDERS_URL=http://orders")).Crash(1, refused("orders:80"))
		}},
		"one that became headless, for a caller that logs only the pod's address": {"service-port-wrong Service/orders confirmed", func(s shop) {
			s.orders.Service.Spec.ClusterIP, s.orders.Service.Spec.Ports[0].Port, s.orders.Service.CreationTimestamp = "None", 80, clustertest.Ago(4*minute)
			s.web.Always(setEnv()).Crash(1, refused(s.orders.Pod.Status.PodIP+":80"))
		}},
		"a new quota": {"quota-needs-resources ResourceQuota/budget confirmed", func(s shop) {
			clustertest.Add(s.Cluster, snapshot.ResourceQuota, &corev1.ResourceQuota{ObjectMeta: s.Meta("budget")}).CreationTimestamp = clustertest.Ago(5 * minute)
			s.Delete(snapshot.RefTo(snapshot.Pod, s.web.Pod))
			s.web.Set.Status = appsv1.ReplicaSetStatus{Conditions: []appsv1.ReplicaSetCondition{{
				Type: "ReplicaFailure", Status: "True", Message: `pods "web-1-y" is forbidden: failed quota: budget: must specify requests.memory for: app`,
			}}}
		}},
		"a new default limit": {"oom-killed LimitRange/defaults confirmed", func(s shop) {
			limit := corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("8Mi")}
			ranges := clustertest.Add(s.Cluster, snapshot.LimitRange, &corev1.LimitRange{ObjectMeta: s.Meta("defaults"), Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{Default: limit}}}})
			ranges.CreationTimestamp = clustertest.Ago(5 * minute)
			s.db.Crash(137).Pod.Status.ContainerStatuses[0].LastTerminationState.Terminated.Reason = "OOMKilled"
			s.db.Pod.Spec.Containers[0].Resources.Limits = limit
		}},
		"a reply that names no server": {"redis-memory-full Deployment/orders likely", func(s shop) { s.web.Crash(1, "ERROR -OOM command not allowed when used memory > 'maxmemory'.") }},
		"a refusal that a ready caller expects": {"", func(s shop) {
			s.orders.RollOut(setEnv("ADMIN=locked"))
			s.web.Repeat("wget: server returned error: HTTP/1.1 403 Forbidden")
		}},
	})
}

func TestAServiceIsNotPointedAtAPortThatNeverServed(t *testing.T) {
	for _, target := range []intstr.IntOrString{intstr.FromString("http"), intstr.FromInt32(9090)} {
		s := newShop()
		s.web.Always(func(spec *corev1.PodSpec) {
			spec.Containers[0].Ports, spec.Containers[0].ReadinessProbe = []corev1.ContainerPort{{Name: "admin", ContainerPort: 9901}}, nil
		}).Service.Spec.Ports[0].TargetPort = target
		if incidents := diagnose.Run(s.Snapshot, base, diagnose.Options{}).Incidents; len(incidents) != 1 || incidents[0].Facts["newTargetPort"] != "" {
			t.Errorf("%s: %+v", &target, incidents)
		}
	}
}

func TestOneNamespaceGetsALookAtWhatMayHaveBrokenUnseen(t *testing.T) {
	mount := func(spec *corev1.PodSpec) {
		spec.Volumes = []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "feeds"}}}}}
		spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "files", MountPath: "/etc/feeds"}}
	}
	diagnoseAll(t, diagnose.Options{Namespace: "shop"}, map[string]outage{
		"a policy in the namespace that is called": {"networkpolicy-blocks NetworkPolicy/deny confirmed", func(s shop) {
			s.web.Always(setEnv("PAY_URL=http://pay.bank.svc:8080")).Repeat(timedOut("pay.bank.svc:8080"))
			s.Namespace = "bank"
			s.App("pay", 8080)
			s.Policy("deny", "pay", "Ingress")
		}},
		"a path in a mounted file": {"configuration-changed ConfigMap/feeds likely", func(s shop) {
			feeds := &corev1.ConfigMap{ObjectMeta: s.Meta("feeds"), Data: map[string]string{"env.sh": "URL=http://orders:8080/v2/feed\nEVERY=5\n"}}
			clustertest.Edited(clustertest.Add(s.Cluster, snapshot.ConfigMap, feeds), 4*minute)
			s.web.Always(mount).Repeat("ERROR import from http://orders:8080/v2/feed failed")
		}},
	})
}

func TestTheCallersOfANamedNamespaceAreSkimmed(t *testing.T) {
	for namespace, want := range map[string]int{"shop": 2, "": 0} {
		s, logs := newShop(), 0
		s.Live = true
		for _, need := range diagnose.Run(s.Snapshot, base, diagnose.Options{Namespace: namespace}).Needs {
			if need.Log.Pod != "" {
				logs++
			}
		}
		if logs != want {
			t.Errorf("in %q, %d logs are read, and not %d", namespace, logs, want)
		}
	}
}

func TestAProgramWithOnlyItsConsoleOpenIsBlamedAndNotItsService(t *testing.T) {
	for said, want := range map[string]string{"admin console listening on :9901": "listen-address-wrong", "listening on :9901, with /metrics": "service-target-port-wrong"} {
		s := newShop()
		s.orders.Always(func(spec *corev1.PodSpec) { spec.Containers[0].Ports, spec.Containers[0].ReadinessProbe = nil, nil }).Log(time.Hour, said)
		s.web.Crash(1, refused("orders:8080"))
		if incidents := diagnose.Run(s.Snapshot, base, diagnose.Options{}).Incidents; len(incidents) != 1 || incidents[0].Cause != want {
			t.Errorf("%s: %+v", said, incidents)
		}
	}
}

func TestOneOfSeveralPortsCountsOnlyIfARolloutLostIt(t *testing.T) {
	named := func(main string) func(*corev1.PodSpec) {
		return func(spec *corev1.PodSpec) {
			spec.Containers[0].Ports = []corev1.ContainerPort{{Name: main, ContainerPort: 80}, {Name: "metrics", ContainerPort: 9100}}
		}
	}
	renamed := func(from string) func(shop) {
		return func(s shop) {
			s.web.Always(named(from)).RollOut(named("web")).Service.Spec.Ports = []corev1.ServicePort{
				{Name: "http", Port: 80, TargetPort: intstr.FromString("http")}, {Name: "metrics", Port: 9100, TargetPort: intstr.FromString("metrics")},
			}
		}
	}
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"renamed":     {"service-no-endpoints Deployment/web confirmed", renamed("http")},
		"never there": {"", renamed("main")},
	})
}

func TestAPortThatIsBoundToLoopbackNeedsNoFailingCaller(t *testing.T) {
	const found = "listen-address-wrong Deployment/web "
	unprobed := func(spec *corev1.PodSpec) { spec.Containers[0].ReadinessProbe = nil }
	bound := func(s shop) { s.web.Always(unprobed).Always(setEnv("LISTEN=127.0.0.1:80")) }
	logged := func(s shop) { s.web.Always(unprobed).Log(time.Hour, "listening on 127.0.0.1:80") }
	diagnoseAll(t, diagnose.Options{}, map[string]outage{
		"by a setting": {found + "likely", bound},
		"behind a proxy": {"", func(s shop) {
			bound(s)
			s.web.Pod.Spec.Containers = append(s.web.Pod.Spec.Containers, corev1.Container{Name: "proxy"})
		}},
		"on another port": {"", func(s shop) { s.web.Always(unprobed).Always(setEnv("LISTEN=127.0.0.1:9000")) }},
	})
	diagnoseAll(t, diagnose.Options{Only: snapshot.Ref{Kind: snapshot.Service, Name: "web"}}, map[string]outage{"by its log, when asked": {found + "confirmed", logged}})
}
