package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

var (
	datastoreImage = regexp.MustCompile(`(^|[-_])(redis|valkey|keydb|dragonfly(db)?|postgres(ql)?|postgis|pgvector|timescaledb|spilo|mysql|mariadb|percona|mssql|` +
		`mongo(db)?|cassandra|scylla(db)?|couchdb|couchbase|cockroach(db)?|clickhouse|elasticsearch|opensearch|solr|influxdb|neo4j|qdrant|etcd|zookeeper|` +
		`kafka|redpanda|rabbitmq|activemq|minio)\d*($|[-_])`)
	// datastorePorts are those of MSSQL, Oracle, ZooKeeper, etcd, MySQL, PostgreSQL, AMQP, CouchDB, Redis, Neo4j,
	// Cassandra, CockroachDB and MongoDB. Ports that exporters and web servers also use are left out.
	datastorePorts = []int32{1433, 1521, 2181, 2379, 3306, 5432, 5672, 5984, 6379, 7687, 9042, 26257, 27017}
	// companion matches the images that are named after a datastore, or listen on its port, and hold none of its data.
	companion = regexp.MustCompile(`proxy|bouncer|pgpool|pgcat|envoy|tunnel|socat|(^|[-_])(exporter|operator|client|cli|ui|admin|express|commander|insight|dashboards|router|sentinel|connect|backup)($|[-_])`)
	// clients are what a datastore's image is borrowed to run.
	clients = strings.Fields("sleep tail psql pg_dump pg_isready mysql mysqldump mongosh mongos redis-cli redis-sentinel")
)

// isDatastore tells a database or a broker by its image, or by a port that it declares or is probed on.
func isDatastore(c *corev1.Container) bool {
	name := imageName(c)
	if companion.MatchString(name) || len(c.Command) > 0 && slices.Contains(clients, path.Base(c.Command[0])) {
		return false
	}
	for _, probe := range []*corev1.Probe{c.StartupProbe, c.ReadinessProbe, c.LivenessProbe} {
		if probe != nil && probe.TCPSocket != nil && slices.Contains(datastorePorts, probe.TCPSocket.Port.IntVal) {
			return true
		}
	}
	return datastoreImage.MatchString(name) ||
		slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return slices.Contains(datastorePorts, port.ContainerPort) })
}

// persists reports whether a container can write its data to a volume that outlives the pod.
func persists(w *workload, spec *corev1.PodSpec, c *corev1.Container) bool {
	return slices.ContainsFunc(c.VolumeMounts, func(mount corev1.VolumeMount) bool { return lasts(w, spec, mount) })
}

func lasts(w *workload, spec *corev1.PodSpec, mount corev1.VolumeMount) bool {
	if mount.ReadOnly || rebuiltPath.MatchString(mount.MountPath) {
		return false
	}
	v := volume(spec, mount.Name)
	return slices.Contains(claimTemplates(w.Before), mount.Name) ||
		v != nil && v.EmptyDir == nil && v.Ephemeral == nil && v.ConfigMap == nil && v.Secret == nil && v.Projected == nil && v.DownwardAPI == nil && v.Image == nil
}

// volatile says why a datastore's data would not outlast its pod, or is empty.
func (r *review) volatile(w *workload, spec *corev1.PodSpec, c *corev1.Container) string {
	if !isDatastore(c) {
		return ""
	}
	if !persists(w, spec, c) {
		return "has no persistent volume"
	}
	settings := r.now.settingsOf(w.Ref.Namespace, spec, c)
	if save, set := settings["save"]; set && save == "" && settings["appendonly"] != "yes" {
		return "is set never to save to its volume"
	}
	folders := usualFolders[imageName(c)]
	for _, name := range []string{"PGDATA", "dir", "datadir", "dbpath", "data-dir"} {
		if path.IsAbs(settings[name]) {
			folders = []string{settings[name]}
		}
	}
	if len(folders) > 0 && !slices.ContainsFunc(folders, func(folder string) bool {
		mount, mounted := mountOf(c, folder)
		return mounted && lasts(w, spec, mount)
	}) {
		return "has no persistent volume at " + folders[0] + ", where it keeps its data"
	}
	return ""
}

// usualFolders are where the official and the Bitnami image of a datastore keep its data unless they are told otherwise.
var usualFolders = map[string][]string{
	"postgres": {"/var/lib/postgresql/data"},
	"mysql":    {"/var/lib/mysql", "/bitnami/mysql/data"},
	"mariadb":  {"/var/lib/mysql", "/bitnami/mariadb/data"},
	"mongo":    {"/data/db"},
	"redis":    {"/data", "/bitnami/redis/data"},
}

func imageName(c *corev1.Container) string {
	repository, _, _ := strings.Cut(c.Image, "@")
	name, _, _ := strings.Cut(path.Base(repository), ":")
	return name
}

// followsLeader matches the setting by which a replica names its primary.
var followsLeader = regexp.MustCompile(`(?i)(replica|slave)[_-]?of|(master|primary)[_-]?host`)

// followerOf names a serving datastore that copies its data from a workload, or is empty.
func (r *review) followerOf(w *workload) string {
	for other, spec := range r.untouched(w.Ref.Namespace) {
		for _, c := range snapshot.Containers(spec) {
			for name, value := range r.now.settingsOf(w.Ref.Namespace, spec, c) {
				if !followsLeader.MatchString(name) {
					continue
				}
				host, _, _ := strings.Cut(hostOf(value), ".")
				if service := get[*corev1.Service](r.now, snapshot.Ref{Kind: snapshot.Service, Namespace: w.Ref.Namespace, Name: host}); service != nil && Selects(service, w.to.Labels) && len(podsOf(r.cluster, other)) > 0 {
					return other.Name
				}
			}
		}
	}
	return ""
}
