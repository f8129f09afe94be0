version: 2
id: service-port-wrong
name: A Service no longer offers the port that its callers use
settle: default
title: >-
  Service {{.service}} {{if .headless}}is now headless, so port {{.port}} is not forwarded to {{.offered}}{{else if .protocol}}offers port {{.port}} over {{.protocol}}, and not {{or .newProtocol "TCP"}}{{else}}no longer has
  port {{.port}}{{end}}
summary: >-
  {{if .listener}}The pods of {{.listener}} declare that port for {{.newProtocol}} alone{{else}}{{.caller}} connects to {{.address}}{{end}}, and the Service {{if .headless}}sends it straight to the pods, which do not listen there{{else if .protocol}}forwards only {{.protocol}} there{{else}}now
  offers {{.offered}}{{end}}.

analyzer: connections

what: >-
  A Service forwards only the ports and protocols that it lists. Any other connection to its address times out or
  is refused, depending on kube-proxy's mode.
why: >-
  {{if .listener}}A Service's port is for TCP unless it says otherwise.{{else}}The Service was changed, and its callers were not.{{end}}
confirm:
  - say: Read the selector, the ports and the endpoints.
    run: kubectl describe service {{.service}} -n {{.serviceNamespace}}
prevent: Add a new port beside the old one, and remove the old one once its callers have moved.
tempting:
  - fix: Restart the pods that fail.
    why: They are only the victims, and their successors fail in the same way.

remedies:
  - id: restore-port
    title: Offer port {{.port}} again
    risk: disruptive
    when: 'has(facts.newPort)'
    plan: set-service
  - id: restore-protocol
    title: Offer port {{.port}} over {{or .newProtocol "TCP"}}
    risk: disruptive
    when: 'has(facts.newProtocol)'
    plan: set-service
  - id: correct-service
    title: Correct the Service's port
    risk: disruptive
    steps:
      - say: List port {{.port}} with protocol {{or .newProtocol "TCP"}}. No pod needs to restart.
        run: kubectl edit service {{.service}} -n {{.serviceNamespace}}

references:
  - https://kubernetes.io/docs/concepts/services-networking/service/

sample: {address: 'db:5432', caller: orders, newPort: '5432', offered: '5433', port: '5432', service: db, serviceNamespace: shop}
