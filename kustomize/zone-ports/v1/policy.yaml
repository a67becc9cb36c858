# Installed once for each management cluster. Of the ports marked only-in-zone=ZONE, a new OpenStackServer keeps those
# of its own zone. One that still has another zone's port, or the guard port, is denied.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: zone-ports
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      apiVersions:
      - v1alpha1
      operations:
      - CREATE
      resources:
      - openstackservers
  matchConditions:
  - name: has-guard-port
    expression: object.spec.ports.exists(p, p.?description.orValue('') == 'only-in-zone=')
  variables:
  - name: zone
    expression: object.spec.?availabilityZone.orValue('')
  - name: marks
    expression: object.spec.ports.map(p, p.?description.orValue(''))
  - name: mine
    expression: '''only-in-zone='' + variables.zone'
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: |
        variables.zone != '' && variables.mine in variables.marks
          ? [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
              .filter(i, i < size(variables.marks) && variables.marks[i].startsWith('only-in-zone=') && variables.marks[i] != variables.mine)
              .map(i, JSONPatch{op: 'remove', path: '/spec/ports/' + string(i)})
          : []
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: zone-ports
spec:
  policyName: zone-ports
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: zone-ports
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - infrastructure.cluster.x-k8s.io
      apiVersions:
      - v1alpha1
      operations:
      - CREATE
      resources:
      - openstackservers
  matchConditions:
  - name: has-zone-ports
    expression: object.spec.ports.exists(p, p.?description.orValue('').startsWith('only-in-zone='))
  variables:
  - name: zone
    expression: object.spec.?availabilityZone.orValue('')
  validations:
  - expression: variables.zone != '' && object.spec.ports.all(p, !p.?description.orValue('').startsWith('only-in-zone=') || p.description == 'only-in-zone='
      + variables.zone)
    messageExpression: '''no subnet was chosen for availability zone "'' + variables.zone + ''": the zone is not mapped or the mutating policy
      is not active'''
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: zone-ports
spec:
  policyName: zone-ports
  validationActions:
  - Deny
