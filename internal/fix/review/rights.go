package review

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
)

// grant is something that is bound to an account, by its name or by one of its groups.
type grant struct{ what, through string }

// grantsTo also lists the kinds that could not be read.
func (s state) grantsTo(account snapshot.Ref) (grants []grant, unread []string) {
	userName := "system:serviceaccount:" + account.Namespace + ":" + account.Name
	named := func(subjects []rbacv1.Subject, role rbacv1.RoleRef, namespace string) bool {
		return slices.ContainsFunc(subjects, func(subject rbacv1.Subject) bool {
			if subject.Kind == rbacv1.GroupKind { // a platform binds small roles of its own to every account
				wide := slices.Contains([]string{"cluster-admin", "admin", "edit"}, role.Name)
				return wide && slices.Contains([]string{"system:serviceaccounts", "system:authenticated"}, subject.Name) ||
					subject.Name == "system:serviceaccounts:"+account.Namespace && !strings.HasPrefix(role.Name, "system:")
			}
			here := subject.Namespace == account.Namespace || subject.Namespace == "" && namespace == account.Namespace
			return subject.Kind == rbacv1.ServiceAccountKind && subject.Name == account.Name && here || subject.Kind == rbacv1.UserKind && subject.Name == userName
		})
	}
	bindings, complete := list[*rbacv1.RoleBinding](s, snapshot.RoleBinding, "")
	if !complete {
		bindings, _ = list[*rbacv1.RoleBinding](s, snapshot.RoleBinding, account.Namespace)
		unread = append(unread, "RoleBindings")
	}
	for _, b := range bindings {
		if named(b.Subjects, b.RoleRef, b.Namespace) {
			grants = append(grants, grant{fmt.Sprintf("%s %s in %s", b.RoleRef.Kind, b.RoleRef.Name, b.Namespace), "RoleBinding " + b.Name})
		}
	}
	clusterBindings, complete := list[*rbacv1.ClusterRoleBinding](s, snapshot.ClusterRoleBinding, "")
	if !complete {
		unread = append(unread, "ClusterRoleBindings")
	}
	for _, b := range clusterBindings {
		if named(b.Subjects, b.RoleRef, "") {
			grants = append(grants, grant{"ClusterRole " + b.RoleRef.Name + " in the whole cluster", "ClusterRoleBinding " + b.Name})
		}
	}
	constraints, complete := s.List(snapshot.SCC, "")
	if !complete && s.Coverage(snapshot.Ref{Kind: snapshot.ClusterVersion}).State != snapshot.NotServed {
		unread = append(unread, "SecurityContextConstraints")
	}
	for _, scc := range constraints {
		if slices.Contains(snapshot.View[struct {
			Users []string `json:"users"`
		}](scc).Users, userName) {
			grants = append(grants, grant{"the SCC " + scc.GetName(), "its list of users"})
		}
	}
	return grants, unread
}

// inherit reports what an account is bound to, beyond what is held already.
func (r *review) inherit(account snapshot.Ref, held []grant) {
	grants, unread := r.then.grantsTo(account)
	for _, g := range grants {
		if !slices.ContainsFunc(held, func(old grant) bool { return old.what == g.what }) {
			r.gain("Pods that run as %s get %s, through %s.", account.Name, g.what, g.through)
		}
	}
	// No access review can stand in for the lists: it answers for one namespace, and a binding may be in any.
	if len(unread) > 0 {
		r.doubt("What is bound to ServiceAccount %s is unchecked, since not all %s could be read. A binding that was left behind, in any namespace, would give it rights at once.",
			account.Name, strings.Join(unread, " and "))
	}
}

func (r *review) accountChange(w *workload) {
	from := snapshot.Ref{Kind: snapshot.ServiceAccount, Namespace: w.Ref.Namespace, Name: Account(&w.from.Spec)}
	to := snapshot.Ref{Kind: snapshot.ServiceAccount, Namespace: w.Ref.Namespace, Name: Account(&w.to.Spec)}
	if from == to {
		return
	}
	ranAs := slices.ContainsFunc(r.worked(w), func(t *corev1.PodTemplateSpec) bool { return Account(&t.Spec) == to.Name })
	if ranAs && r.now.has(from) == snapshot.Absent && Misspelt(from.Name, to.Name) { // the pods keep the rights that they have always had
		return
	}
	held, _ := r.now.grantsTo(from)
	r.inherit(to, held)
	if account := get[*corev1.ServiceAccount](r.then, to); account != nil {
		r.cloudIdentity(get[*corev1.ServiceAccount](r.now, from), account)
	}
}

// strayAccount judges the creation of the account that a stuck workload names, where another may have been meant.
func (r *review) strayAccount(w *workload) {
	named := snapshot.Ref{Kind: snapshot.ServiceAccount, Namespace: w.Ref.Namespace, Name: Account(&w.to.Spec)}
	if r.now.has(named) == snapshot.Present || r.then.has(named) != snapshot.Present {
		return
	}
	for _, template := range r.worked(w) {
		switch ranAs := Account(&template.Spec); {
		case ranAs == named.Name || ranAs == "default":
		case Misspelt(ranAs, named.Name):
			r.object("%s worked as ServiceAccount %s, and %s looks like a typo for that. A new account has none of its rights: go back to %[2]s.", w.Ref.Name, ranAs, named.Name)
		default:
			r.doubt("%s worked as ServiceAccount %s, and a new account has none of its rights.", w.Ref.Name, ranAs)
		}
	}
	for _, other := range r.accountsIn(named.Namespace) {
		if Misspelt(other, named.Name) {
			r.doubt("ServiceAccount %s exists. If that was meant, correct the workload: a new account has none of its rights.", other)
		}
	}
}

func (r *review) accountsIn(namespace string) []string {
	var all []string
	accounts, _ := r.cluster.List(snapshot.ServiceAccount, namespace)
	for _, account := range accounts {
		all = append(all, account.GetName())
	}
	return all
}

// cloudIdentity reports the annotations by which an account becomes a role at a cloud provider. before may be nil.
func (r *review) cloudIdentity(before, after *corev1.ServiceAccount) {
	for _, key := range []string{"eks.amazonaws.com/role-arn", "iam.gke.io/gcp-service-account", "azure.workload.identity/client-id"} {
		if identity := after.Annotations[key]; identity != "" && (before == nil || before.Annotations[key] != identity) {
			r.gain("Pods that run as %s get the cloud identity %s.", after.Name, identity)
		}
	}
}

func (r *review) account(c Change) {
	before, after := sides[corev1.ServiceAccount](c)
	if c.Before == nil {
		r.inherit(c.Ref, nil)
	}
	r.cloudIdentity(before, after)
	if !ptr.Deref(before.AutomountServiceAccountToken, true) && ptr.Deref(after.AutomountServiceAccountToken, true) {
		r.gain("Pods that run as %s get its API token.", c.Ref.Name)
	}
}

func (r *review) role(c Change, before, after []rbacv1.PolicyRule) {
	if covered, _ := validation.Covers(before, after); !covered {
		var rules []string
		for _, rule := range added(before, after) {
			what := strings.Join(slices.Concat(rule.Resources, rule.NonResourceURLs), ", ")
			if len(rule.ResourceNames) > 0 {
				what += " named " + strings.Join(rule.ResourceNames, ", ")
			}
			rules = append(rules, strings.Join(rule.Verbs, ", ")+" "+what)
		}
		r.gain("Whoever is bound to %s may then %s.", c.Ref, strings.Join(rules, "; "))
	}
	if covered, _ := validation.Covers(after, before); !covered {
		r.doubt("%s loses rights, which running pods may depend on.", c.Ref)
	}
}

func (r *review) binding(c Change, before, after []rbacv1.Subject, was, role rbacv1.RoleRef) {
	where := "the whole cluster"
	if c.Ref.Namespace != "" {
		where = c.Ref.Namespace
	}
	if c.Before != nil && (was != role || len(added(after, before)) > 0) {
		r.doubt("%s takes rights away, which running pods may depend on.", c.Ref)
	}
	if was != role {
		before = nil
	}
	for _, subject := range added(before, after) {
		r.gain("%s %s gets %s %s in %s.", subject.Kind, subject.Name, role.Kind, role.Name, where)
	}
}
