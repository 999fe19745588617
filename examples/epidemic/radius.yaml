# How near must people come for the illness to spread?
version: 1
scenario: epidemic
radius: [0.3, 1.2]
repeat: 3
