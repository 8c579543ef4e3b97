# Set `image` to where you pushed Kudo's, then:  kubectl apply -f config/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kudo
spec:
  replicas: 3
  selector:
    matchLabels: { app.kubernetes.io/name: kudo }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kudo }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The drain delay of 5 s, the shutdown timeout of 20 s, and some to spare.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kudo
          image: kudo:0.1.0
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: KUDO_LOG_FORMAT, value: json }
          resources:
            # The CPU limit sets the number of threads.
            requests: { cpu: "1", memory: 256Mi }
            limits: { cpu: "2", memory: 384Mi }
          livenessProbe:
            httpGet: { path: /ping, port: http }
            periodSeconds: 10
            timeoutSeconds: 3
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            failureThreshold: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: kudo
spec:
  selector: { app.kubernetes.io/name: kudo }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kudo
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: kudo }
