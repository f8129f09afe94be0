package review_test

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/fix/review"
)

// neighbour adds another Deployment, with a pod that serves.
func (c cluster) neighbour(name, labels, container string) *appsv1.Deployment {
	d := c.add(snapshot.Deployment, name, "spec: {template: {metadata: {labels: {"+labels+"}}, spec: {containers: [{name: app, "+container+"}]}}}").(*appsv1.Deployment)
	c.pods("Deployment", name, &d.Spec.Template, release{serving: 1})
	return d
}

func TestLargerPodsLeaveRoomForTheNextOnes(t *testing.T) {
	under := func(hard, spec string, more ...func(cluster)) func(cluster) review.Verdict {
		return with(snapshot.ResourceQuota, "team", quota(hard, "100Mi"), func(c cluster) review.Verdict {
			for _, step := range more {
				step(c)
			}
			return hungry(spec, "image: web", "", 0, 1)(c)
		})
	}
	autoscaled := func(c cluster) {
		c.add(snapshot.HPA, "web", "spec: {scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 3}")
	}
	const recreate = "replicas: 1, strategy: {type: Recreate}"
	try(t, []trial{
		{"room to surge", oneKey, "", under("400Mi", "replicas: 1")},
		{"no room to surge", typed, "the next deploy of web would hang", under("350Mi", "replicas: 1")},
		{"no need to surge", oneKey, "", under("350Mi", recreate)},
		{"no room to grow", typed, "the autoscaler of web", under("350Mi", recreate, autoscaled)},
		{"a node under pressure", typed, "Node n1 is short of memory", with(snapshot.Node, "n1",
			"status: {allocatable: {cpu: 8, memory: 4Gi, pods: 110}, conditions: [{type: MemoryPressure, status: 'True'}]}", hungry("replicas: 1", "image: web", "", 0, 1))},
		{"a priority among unread pods", typed, "they evict pods of other namespaces", func(c cluster) review.Verdict {
			c.Mark(snapshot.Ref{Kind: snapshot.Pod}, snapshot.Coverage{})
			c.Mark(snapshot.Ref{Kind: snapshot.Pod, Namespace: "shop"}, snapshot.Coverage{State: snapshot.Complete})
			return hungry("replicas: 1", "image: web", "priority: 1000", 0, 1)(c)
		}},
	})
}

func TestALimitBelowTheProgramsOwnBudgetProvesNothing(t *testing.T) {
	for setting, over := range map[string]bool{"-Xmx1g": true, "-Xmx128m": false, "--max-old-space-size=512": true, "--maxmemory 300mb": true, "--maxmemory 1000": false} {
		verdict := hungry("replicas: 1", "image: web, "+variables("OPTIONS", setting), "", 0, 1)(newCluster(t))
		if strings.Contains(verdict.Unproven, "does not fit its limit of 200Mi") != over || verdict.NeedsConsent() {
			t.Errorf("%s: got %q, with the cautions %q", setting, verdict.Unproven, verdict.Cautions())
		}
	}
}

func TestNobodyLosesWhatTheyRelyOnUnsaid(t *testing.T) {
	const selectsWeb = "spec: {selector: {app: web}, ports: [{port: 80}]}"
	byAddress := func(address string) func(cluster) review.Verdict {
		return func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(probed+memory("100Mi"), ""), 1, 0})
			c.pod("web-r1-0").Status.PodIP = "10.1.0.7"
			c.neighbour("till", "app: till", variables("WEB", "http://"+address+":80"))
			return c.moreMemory(snapshot.Deployment).Closer(snapshot.NewReader(c.Snapshot), false)
		}
	}
	undone := func(made time.Duration) func(cluster) review.Verdict {
		return func(c cluster) review.Verdict {
			c.neighbour("till", "app: till", variables("WEB", "web.shop:80")).CreationTimestamp = metav1.NewTime(now.Add(-made))
			deletion := review.Change{Ref: c.ref(snapshot.Service, "web"), Before: c.add(snapshot.Service, "web", selectsWeb)}
			return review.New(snapshot.NewReader(c.Snapshot), base, "").Review([]review.Change{deletion}, review.Undoing, review.Aim{Made: now.Add(-time.Hour)})
		}
	}
	started := func(own, labels, other string) func(cluster) review.Verdict {
		return with(snapshot.Service, "web", selectsWeb, func(c cluster) review.Verdict {
			c.deploy("replicas: 0", release{app(probed+own, ""), 0, 0})
			c.neighbour("other", labels, other)
			return c.patch(review.Stated, snapshot.Deployment, "web", "spec: {replicas: 1}")
		})
	}
	recovers := func(container string) func(cluster) review.Verdict {
		return with(snapshot.Service, "web", selectsWeb, func(c cluster) review.Verdict {
			c.neighbour("front", "app: web", "image: web, ports: [{containerPort: 80}]")
			return hungry("replicas: 1", container, "", 0, 1)(c)
		})
	}
	listensAfter := func(delay time.Duration) func(cluster) review.Verdict {
		return with(snapshot.Service, "web", selectsWeb, func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template("readinessProbe: {exec: {command: ['true']}}, "+memory("100Mi"), ""), 1, 0})
			status := unready
			status.Ready = true
			c.pod("web-r1-0").Status.ContainerStatuses = []corev1.ContainerStatus{status}
			line := status.State.Running.StartedAt.Add(delay).Format(time.RFC3339) + " listening on :80"
			c.Logs[snapshot.LogRef{Namespace: "shop", Pod: "web-r1-0", Container: "app"}] = snapshot.Log{Text: line}
			return c.moreMemory(snapshot.Deployment)
		})
	}
	try(t, []trial{
		{"a pod's address", typed, "has the IP address of pod web-r1-0", byAddress("10.1.0.7")},
		{"another address", oneKey, "", byAddress("10.1.0.70")},
		{"a later client", typed, "was written after the change and calls Service web", undone(time.Minute)},
		{"an earlier client", oneKey, "", undone(2 * time.Hour)},
		{"a retired twin", typed, "other pods serve Service web without it", started("image: web, ports: [{containerPort: 80}]", "app: web", "image: web, ports: [{containerPort: 80}]")},
		{"an empty primary", typed, "other follows it as a replica", started("image: redis", "app: other", "image: redis, args: [--replicaof, web, '80']")},
		{"a store that a caller has left", typed, "the last rollout of web stopped calling it", func(c cluster) review.Verdict {
			calls := func(host string) string { return template(variables("STORE", host+":6379"), "") }
			c.deploy("replicas: 1", release{calls("store"), 0, 0}, release{calls("store-v2"), 1, 0})
			c.add(snapshot.Service, "store", "spec: {selector: {app: store}, ports: [{port: 6379}]}")
			c.add(snapshot.Deployment, "store", "spec: {replicas: 0, template: {metadata: {labels: {app: store}}, spec: {containers: [{name: app, image: redis}]}}}")
			return c.patch(review.Stated, snapshot.Deployment, "store", "spec: {replicas: 1}")
		}},
		{"an undo to another port", typed, "which the serving pods of web name and the new ones do not", with(snapshot.Service, "web", selectsWeb, func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(probed+variables("PORT", "80"), ""), 1, 0})
			return c.revise(review.Undoing, variables("PORT", "3000"), "")
		})},
		{"a worker with the web's labels", typed, "their share of the requests may fail", recovers("image: worker")},
		{"a canary", oneKey, "", recovers("image: web, ports: [{containerPort: 80}]")},
		{"a plain client", oneKey, "", started("image: redis", "app: other", "image: till, args: [--host, web]")},
		{"a program that runs alone", typed, "must run alone", hungry("replicas: 1", probed+"image: web, "+variables("LEADER_ELECTION", "false"), "", 1, 0)},
		{"a probe that always passes", oneKey, "", listensAfter(time.Second)},
		{"long before the port opens", typed, "may not have opened their port", listensAfter(time.Minute)},
		{"a Service's variables", typed, "gets WEB_PORT as a tcp:// URL", func(c cluster) review.Verdict {
			c.neighbour("till", "app: till", "command: [sh, -c, 'till --port ${WEB_PORT:-80}']")
			c.deploy("replicas: 1", release{template(probed, ""), 1, 0})
			return c.review(review.Stated, review.Change{Ref: c.ref(snapshot.Service, "web"), After: c.object(snapshot.Service, "web", selectsWeb)})
		}},
	})
}

func TestNothingOpensByASideDoorUnsaid(t *testing.T) {
	account := func(group, role string) func(cluster) review.Verdict {
		return with(snapshot.ClusterRoleBinding, "all", "roleRef: {name: '"+role+"'}, subjects: [{kind: Group, name: '"+group+"'}]", func(c cluster) review.Verdict {
			return c.review(review.Stated, review.Change{Ref: c.ref(snapshot.ServiceAccount, "web"), After: c.object(snapshot.ServiceAccount, "web", "")})
		})
	}
	route := func(port string) string {
		return "spec: {defaultBackend: {service: {name: web, port: {number: " + port + "}}}}"
	}
	try(t, []trial{
		{"its namespace's group", loosens, "ClusterRole secret-reader", account("system:serviceaccounts:shop", "secret-reader")},
		{"every account", loosens, "ClusterRole cluster-admin", account("system:serviceaccounts", "cluster-admin")},
		{"the platform's own", oneKey, "", account("system:serviceaccounts:shop", "system:image-puller")},
		{"another namespace's group", oneKey, "", account("system:serviceaccounts:ops", "cluster-admin")},
		{"a route to an admin port", loosens, "reached from outside", func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(probed, ""), 1, 0})
			c.add(snapshot.Service, "web", "spec: {selector: {app: web}, ports: [{name: admin, port: 9000}]}")
			c.add(snapshot.Ingress, "web", route("80"))
			return c.replace(snapshot.Ingress, "web", route("9000"))
		}},
		{"past a proxy", loosens, "past container auth", func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{"{metadata: {labels: {app: web}}, spec: {containers: [{name: app, ports: [{containerPort: 8080}]}, {name: auth, ports: [{containerPort: 4180}]}]}}", 1, 0})
			c.add(snapshot.Service, "web", "spec: {selector: {app: web}, ports: [{port: 80, targetPort: 4181}]}")
			return c.replace(snapshot.Service, "web", "spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}")
		}},
	})
}

func TestARenumberedPortBreaksAClientSideDeploy(t *testing.T) {
	port := func(number string) string { return v1 + ", ports: [{name: http, containerPort: " + number + "}]" }
	deployedBy := func(manager string) func(cluster) {
		return func(c cluster) {
			c.Object(c.ref(snapshot.Deployment, "web")).SetManagedFields(c.object(snapshot.Deployment, "web", "metadata: {managedFields: ["+written(manager, time.Hour, "'f:spec': {}")+"]}").GetManagedFields())
		}
	}
	try(t, []trial{
		{"kubectl apply", typed, "would have two named http", afterOutage(port("8080"), port("9090"), deployedBy("kubectl-client-side-apply"))},
		{"no deploy that merges", oneKey, "", afterOutage(port("8080"), port("9090"), deployedBy("kubectl-edit"))},
	})
}

func TestAServingWorkloadThatCouldNotRestartIsNamed(t *testing.T) {
	c := newCluster(t)
	c.deploy("replicas: 1", release{template(fromSecret("db"), ""), 1, 0})
	c.neighbour("till", "app: till", "image: till")
	want := "The next pods of Deployment web would not start: Secret db does not exist."
	if got := review.Unrenewable(snapshot.NewReader(c.Snapshot), "shop"); len(got) != 1 || got[0] != want {
		t.Errorf("got %q", got)
	}
	c.add(snapshot.Secret, "db", "")
	if got := review.Unrenewable(snapshot.NewReader(c.Snapshot), "shop"); len(got) > 0 {
		t.Errorf("with the Secret, got %q", got)
	}
}
