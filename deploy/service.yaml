# The front door, for play.example.org. Any server of any release gives out the page and the lobby,
# and then sends each player straight to a room's own node, so no game packet comes this way.
apiVersion: v1
kind: Service
metadata:
  name: sametick
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # Limits and kicks go by the player's address, which this keeps.
  selector:
    app: sametick
  ports:
    - { name: https, protocol: TCP, port: 443, targetPort: 7000 }
