<!-- A MuJoCo model for docs/guides/mujoco.md: an arm that looks down at a cube. -->
<mujoco model="arm">
  <visual>
    <headlight diffuse="0.3 0.3 0.3"/>
  </visual>

  <asset>
    <texture type="skybox" builtin="gradient" rgb1="0.4 0.6 0.9" rgb2="0.8 0.8 0.8" width="32"/>
    <texture name="tiles" type="2d" builtin="checker" rgb1="0.5 0.5 0.5" rgb2="0.65 0.65 0.65" width="64" height="64"/>
    <material name="floor" texture="tiles" texuniform="true" texrepeat="5 5"/>
  </asset>

  <default>
    <joint axis="0 1 0" damping="2"/>
    <geom type="capsule" size="0.03" rgba="0.9 0.55 0.1 1"/>
    <position kp="40"/>
  </default>

  <worldbody>
    <light type="directional" dir="-0.3 0.4 -1" diffuse="0.6 0.6 0.6"/>
    <camera name="front" pos="0.2 -0.9 0.5" xyaxes="1 0 0 0 0.3 1"/>
    <geom name="floor" type="plane" size="0 0 1" material="floor" rgba="1 1 1 1"/>
    <body name="base">
      <joint name="waist" axis="0 0 1"/>
      <geom type="cylinder" size="0.07 0.03" pos="0 0 0.035" rgba="0.2 0.2 0.2 1"/>
      <body name="upper_arm" pos="0 0 0.08">
        <joint name="shoulder"/>
        <geom fromto="0 0 0 0.05 0 0.3"/>
        <body name="forearm" pos="0.05 0 0.3">
          <joint name="elbow"/>
          <geom fromto="0 0 0 0.3 0 0"/>
          <camera name="wrist" pos="0.35 0 0" xyaxes="0 -1 0 1 0 0" fovy="80"/>
        </body>
      </body>
    </body>
    <body name="cube" pos="0.4 0 0.04">
      <freejoint/>
      <geom name="cube" type="box" size="0.04 0.04 0.04" rgba="0.8 0.1 0.1 1"/>
    </body>
  </worldbody>

  <actuator>
    <position joint="waist"/>
    <position joint="shoulder"/>
    <position joint="elbow"/>
  </actuator>
</mujoco>
