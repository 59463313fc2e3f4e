# One release of the servers, for Agones. docs/agones.md says what it needs, and how to roll to the next.
# Put in your own image and names, and give each release its own name in place of sametick-v1.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: sametick-v1
spec:
  # There is no `replicas`, so that applying this file again does not undo the autoscaler's work.
  scheduling: Packed
  # Agones never stops a server that has rooms. It gives this label to those that it no longer wants, and they drain.
  allocationOverflow:
    labels:
      sametick/drain: "true"
  template:
    spec:
      ports:
        # HTTPS and WebSocket on TCP, and WebTransport on UDP, at one port of the node.
        - name: game
          portPolicy: Dynamic
          protocol: TCPUDP
          containerPort: 7000
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms: { count: 0, capacity: 32 }
        players: { count: 0, capacity: 512 }
      # Rooms move on SIGTERM, so a node may be upgraded or removed under them.
      eviction:
        safe: Always
      template:
        metadata:
          labels:
            app: sametick
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9090"
        spec:
          terminationGracePeriodSeconds: 310 # It must outlast the drain.
          enableServiceLinks: false # A Service named sametick would add SAMETICK_* variables of its own.
          containers:
            - name: sametick
              image: registry.example.org/sametick:v1
              env:
                - { name: SAMETICK_AGONES, value: "true" }
                - { name: SAMETICK_ADDR, value: ":7000" }
                - { name: SAMETICK_ADMIN_ADDR, value: ":9090" }
                - { name: SAMETICK_HOST, value: play.example.org }
                - { name: SAMETICK_PUBLIC_URL, value: "https://{dashed-ip}.play.example.org:{port}" }
                - { name: SAMETICK_TLS_CERT, value: /tls/tls.crt }
                - { name: SAMETICK_TLS_KEY, value: /tls/tls.key }
                - { name: SAMETICK_MAX_ROOMS, value: "32" }
                - { name: SAMETICK_DRAIN_TIMEOUT, value: 5m }
                - name: SAMETICK_REDIS
                  valueFrom:
                    secretKeyRef: { name: sametick-redis, key: url }
              readinessProbe:
                httpGet: { path: /readyz, port: 7000, scheme: HTTPS }
                periodSeconds: 2
                failureThreshold: 1
              # A limit on processors would pause every room at once whenever it was reached.
              resources:
                requests: { cpu: "4", memory: 512Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: tls, mountPath: /tls, readOnly: true }
          volumes:
            - name: tls
              secret: { secretName: sametick-tls }
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: sametick-v1
spec:
  fleetName: sametick-v1
  policy:
    type: Counter
    counter:
      key: rooms
      # The free places are where a draining server's rooms go, so even the smallest fleet has a server's worth.
      bufferSize: 25%
      minCapacity: 128
      maxCapacity: 9600
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 10 }
